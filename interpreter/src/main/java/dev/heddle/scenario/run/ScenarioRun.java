package dev.heddle.scenario.run;

import dev.heddle.journal.Event;
import dev.heddle.journal.RunListener;
import dev.heddle.journal.Verdict;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.scenario.Section;
import dev.heddle.time.Cancellation;
import dev.heddle.time.Halt;
import dev.heddle.value.StepFailure;
import java.util.ArrayList;
import java.util.List;

/** One scenario, section by section. */
public final class ScenarioRun {
    private final Resource.Scenario scenario;
    private final Conditions conditions;
    private final Halt halt;
    private final Stage stage;
    private final Sink sink;
    private final List<String> held = new ArrayList<>();
    private Frame frame;
    private Verdict verdict = Verdict.PASSED;
    private String reason = "";

    private ScenarioRun(Resource.Scenario scenario, Conditions conditions, RunListener listener, Halt halt) {
        this.scenario = scenario;
        this.conditions = conditions;
        this.halt = halt;
        this.stage = new Stage(scenario, conditions);
        this.sink = new Sink(listener);
        this.frame = Frame.first(sink);
    }

    /** Returns when the scenario's teardown is done and none of its processes is left. */
    public static void run(Resource.Scenario scenario, Conditions conditions, RunListener listener, Halt halt) {
        new ScenarioRun(scenario, conditions, listener, halt).run();
    }

    private void run() {
        sink.emit(new Event.ScenarioStarted(
                stage.time.now(),
                scenario.name(),
                stage.secrets.mask(scenario.head().description()),
                conditions.setting().suiteOf(scenario),
                scenario.source(),
                Thresholds.of(scenario, stage.constants(halt.work()))));
        boolean stopped = false;
        try {
            stage.start(halt, _ -> true);
            try (var _ = stage.instances) {
                try {
                    work();
                    stopped = halt.isRequested();
                } finally {
                    teardown();
                }
            }
        } catch (StepFailure e) {
            judge(Verdict.ERRORED, e.getMessage());
        }
        sink.emit(new Event.ScenarioFinished(
                stage.time.now(), scenario.name(), verdict, stage.message(reason), List.copyOf(held), stopped));
    }

    private void work() {
        try (Cancellation cancellation = stage.work(halt)) {
            if (section(Section.SETUP, cancellation)
                    && section(Section.STEADY_STATE, cancellation)
                    && method(cancellation)) {
                section(Section.RECOVERY, cancellation);
                section(Section.VERIFY, cancellation);
            }
            if (cancellation.isCancelled() && cancellation.why().timedOut()) {
                verdict = Verdict.FAILED;
                reason = cancellation.why().words();
            } else if (cancellation.isCancelled()) {
                judge(Verdict.INCONCLUSIVE, "stopped");
            }
        }
    }

    private boolean section(Section section, Cancellation cancellation) {
        return list(section, "", section.word, stage.stepsOf(section), cancellation);
    }

    private boolean method(Cancellation cancellation) {
        for (int i = 0; i < scenario.method().size(); i++) {
            Resource.Phase phase = scenario.method().get(i);
            if (cancellation.isCancelled()) {
                return false;
            }
            sink.emit(new Event.PhaseStarted(stage.time.now(), scenario.name(), phase.name()));
            if (!list(Section.METHOD, phase.name(), "method/" + i, phase.steps(), cancellation)) {
                return false;
            }
        }
        return true;
    }

    /** Says whether all went well. */
    private boolean list(Section section, String phase, String id, List<ScenarioStep> list, Cancellation cancellation) {
        frame = frame.enter(section, phase);
        boolean sound = true;
        for (int i = 0; i < list.size() && (sound || !section.stopsOnFail()) && !cancellation.isCancelled(); i++) {
            ScenarioStep step = list.get(i);
            Ending ending =
                    stage.steps.run(step, stage.steps.ref(step, frame, id + "/" + i, "", ""), frame, cancellation);
            sound &= !ending.failed();
            if (ending.failed() && !cancellation.isCancelled()) {
                judge(section.atFailure, ending.of(step, section.word).words());
            }
        }
        held.addAll(frame.held);
        return sound;
    }

    private void teardown() {
        stage.tasks.abandonAll(sink);
        if (!conditions.keepUp()) {
            section(Section.TEARDOWN, halt.teardown());
            stage.tasks.abandonAll(sink);
        }
    }

    /** The first failure decides. */
    private void judge(Verdict failure, String why) {
        if (verdict == Verdict.PASSED && failure != Verdict.PASSED) {
            verdict = failure;
            reason = why;
        }
    }
}
