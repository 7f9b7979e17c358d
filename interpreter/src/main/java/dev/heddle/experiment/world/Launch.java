package dev.heddle.experiment.world;

import dev.heddle.experiment.Experiment;
import dev.heddle.experiment.Placeholders;
import dev.heddle.experiment.journal.ExperimentEvent;
import dev.heddle.experiment.journal.ExperimentRecord;
import dev.heddle.experiment.journal.Journal;
import dev.heddle.experiment.run.ExperimentRun;
import dev.heddle.experiment.run.RunOptions;
import dev.heddle.telemetry.Traces;
import dev.heddle.time.Halt;
import dev.heddle.time.Timekeeper;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * An experiment with its placeholders filled, and the place where it is to run.
 *
 * @param folder the working folder
 * @param launcher how a child process can start Heddle
 */
public record Launch(Placeholders.Filled filled, Path folder, Map<String, String> environment, String launcher) {
    /** Its file must have no errors. */
    public Experiment experiment() {
        return filled.file().experiment().orElseThrow();
    }

    private Machine machine(Timekeeper time, Consumer<ExperimentEvent> listener) {
        Map<String, String> variables = new HashMap<>(filled.variables());
        variables.put("HEDDLE", launcher);
        variables.put("HEDDLE_DIR", String.valueOf(filled.file().source().path().getParent()));
        return new Machine(
                folder,
                environment,
                variables,
                time,
                text -> listener.accept(new ExperimentEvent.Warned(Journal.nanos(time.now()), text)));
    }

    /** The journal is handed over before spans are waited for. */
    public void run(
            RunOptions options,
            Timekeeper time,
            Halt halt,
            Consumer<ExperimentEvent> listener,
            Consumer<ExperimentRecord> onJournal) {
        Traces traces = Traces.of(environment);
        Consumer<ExperimentEvent> inTurn = inTurn(listener);
        try (Machine machine = machine(time, inTurn)) {
            machine.warmUpFor(experiment());
            onJournal.accept(
                    new ExperimentRun(experiment(), filled.secrets(), machine, options, time, traces, halt, inTurn)
                            .run());
        } finally {
            traces.finish()
                    .ifPresent(
                            trouble -> inTurn.accept(new ExperimentEvent.Warned(Journal.nanos(time.now()), trouble)));
        }
    }

    public void rollBack(Timekeeper time, Halt halt, Consumer<ExperimentEvent> listener) {
        try (Machine machine = machine(time, listener)) {
            ExperimentRun.rollBack(experiment(), filled.secrets(), machine, time, halt, listener);
        }
    }

    private static Consumer<ExperimentEvent> inTurn(Consumer<ExperimentEvent> listener) {
        Object turn = new Object();
        return event -> {
            synchronized (turn) {
                listener.accept(event);
            }
        };
    }
}
