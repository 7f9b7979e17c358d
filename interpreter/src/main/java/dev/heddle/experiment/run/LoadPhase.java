package dev.heddle.experiment.run;

import dev.heddle.experiment.Experiment;
import dev.heddle.experiment.journal.ExperimentEvent;
import dev.heddle.experiment.journal.Journal;
import dev.heddle.experiment.journal.Phase;
import dev.heddle.source.Records;
import dev.heddle.telemetry.Trace;
import dev.heddle.time.Cancellation;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The load that runs beside an experiment. One that does not run abandons it. */
final class LoadPhase {
    private final Conductor conductor;
    private World.@Nullable Traffic traffic;
    private @Nullable Trace span;
    private boolean failed;

    LoadPhase(Conductor conductor) {
        this.conductor = conductor;
    }

    void start(Experiment.Load load, World world, Trace trace) {
        conductor.begin(Phase.LOAD);
        span = trace.child("resilience.load", conductor.time.now())
                .with("resilience.load.tool", load.tool())
                .with("resilience.load.vus", Values.of(load.vus()))
                .with("resilience.load.script", conductor.masked(load.script()));
        Optional<String> failure;
        try {
            World.Traffic started = world.startLoad(load);
            conductor.pause(load.stabilizeS(), conductor.going);
            traffic = started;
            failure = started.failure();
        } catch (StepFailure e) {
            failure = Optional.of(e.getMessage());
        }
        fail(failure);
    }

    /** It may have given up since it started. */
    void check() {
        if (traffic != null) {
            fail(traffic.failure());
        }
    }

    boolean failed() {
        return failed;
    }

    private void fail(Optional<String> failure) {
        failed = failure.isPresent();
        failure.ifPresent(why -> conductor.abandon("the load did not run: " + why));
    }

    void stop(Cancellation impatience) {
        Journal.Load result = traffic == null ? null : traffic.stop(impatience);
        Trace own = span;
        if (own != null) {
            if (result != null && !failed) {
                conductor.emit(new ExperimentEvent.LoadMeasured(conductor.now(), result));
                Records.tree(result)
                        .properties()
                        .forEach(metric -> own.with("resilience.load." + metric.getKey(), metric.getValue()));
            }
            own.end(conductor.time.now(), failed ? conductor.going.why().words() : "");
        }
    }
}
