package dev.heddle.scenario.run;

import dev.heddle.journal.Event;
import dev.heddle.journal.RunListener;
import dev.heddle.journal.Verdict;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.scenario.Section;
import dev.heddle.scenario.Setting;
import dev.heddle.scenario.Wiring;
import dev.heddle.source.Element;
import dev.heddle.source.Span;
import dev.heddle.time.Cancellation;
import dev.heddle.time.Halt;
import dev.heddle.value.Interpolation;
import dev.heddle.value.StepFailure;
import java.util.ArrayList;
import java.util.List;

/** One scenario, section by section. */
public final class ScenarioRun {
    private final Resource.Scenario scenario;
    private final Conditions conditions;
    private final Halt halt;
    private final Stage stage;
    private final Steps steps;
    private final Sink sink;
    private final List<String> held = new ArrayList<>();
    private Frame frame;
    private Verdict verdict = Verdict.PASSED;
    private String reason = "";

    private ScenarioRun(Resource.Scenario scenario, Conditions conditions, RunListener listener, Halt halt) {
        Setting setting = conditions.setting();
        this.scenario = scenario;
        this.conditions = conditions;
        this.halt = halt;
        this.stage = new Stage(
                scenario.name(), new Wiring(setting, scenario.providers()), setting.vars(scenario.vars()), conditions);
        this.steps = new Steps(stage);
        this.sink = new Sink(listener);
        this.frame = Frame.first(sink);
    }

    /** Returns when the scenario's teardown is done and none of its processes is left. */
    public static void run(Resource.Scenario scenario, Conditions conditions, RunListener listener, Halt halt) {
        new ScenarioRun(scenario, conditions, listener, halt).run();
    }

    private void run() {
        Interpolation constants = stage.interpolation(frame, halt.work());
        sink.emit(new Event.ScenarioStarted(
                stage.time.now(),
                scenario.name(),
                stage.secrets.mask(scenario.head().description()),
                conditions.setting().suiteOf(scenario),
                scenario.source(),
                Thresholds.of(scenario, constants)));
        boolean stopped = false;
        try (var _ = stage.instances) {
            stage.instances.start(stage.wiring, constants);
            try {
                work();
                stopped = halt.isRequested();
            } finally {
                teardown();
            }
        } catch (StepFailure e) {
            judge(Verdict.ERRORED, e.getMessage());
        }
        sink.emit(new Event.ScenarioFinished(
                stage.time.now(), scenario.name(), verdict, stage.message(reason), List.copyOf(held), stopped));
    }

    private void work() {
        try (Cancellation cancellation = scenario.timeoutSeconds() > 0
                ? halt.work().within(scenario.timeoutSeconds(), "the scenario", stage.time)
                : halt.work().child()) {
            if (section(Section.SETUP, Verdict.ERRORED, cancellation)
                    && section(Section.STEADY_STATE, Verdict.INCONCLUSIVE, cancellation)
                    && method(cancellation)) {
                section(Section.RECOVERY, Verdict.FAILED, cancellation);
                section(Section.VERIFY, Verdict.FAILED, cancellation);
            }
            if (cancellation.isCancelled() && cancellation.why().timedOut()) {
                verdict = Verdict.FAILED;
                reason = cancellation.why().words();
            } else if (cancellation.isCancelled()) {
                judge(Verdict.INCONCLUSIVE, "stopped");
            }
        }
    }

    private boolean section(Section section, Verdict atFailure, Cancellation cancellation) {
        return list(section, "", section.word, scenario.steps(section), atFailure, cancellation);
    }

    private boolean method(Cancellation cancellation) {
        for (int i = 0; i < scenario.method().size(); i++) {
            Resource.Phase phase = scenario.method().get(i);
            if (cancellation.isCancelled()) {
                return false;
            }
            sink.emit(new Event.PhaseStarted(stage.time.now(), scenario.name(), phase.name()));
            if (!list(Section.METHOD, phase.name(), "method/" + i, phase.steps(), Verdict.FAILED, cancellation)) {
                return false;
            }
        }
        return true;
    }

    /** Says whether all went well. The sections after the method carry on past a failure. */
    private boolean list(
            Section section,
            String phase,
            String id,
            List<ScenarioStep> list,
            Verdict atFailure,
            Cancellation cancellation) {
        frame = frame.enter(section, phase);
        boolean carriesOn = section.compareTo(Section.METHOD) > 0;
        boolean sound = true;
        for (int i = 0; i < list.size() && (sound || carriesOn) && !cancellation.isCancelled(); i++) {
            ScenarioStep step = list.get(i);
            Ending ending = steps.run(step, steps.ref(step, frame, id + "/" + i, "", ""), frame, cancellation);
            sound &= !ending.failed();
            if (ending.failed() && !cancellation.isCancelled()) {
                judge(atFailure, section.word + ", " + step.label() + ": " + ending.words());
            }
        }
        held.addAll(frame.held);
        return sound;
    }

    private void teardown() {
        stage.tasks.abandonAll(sink);
        if (!conditions.keepUp()) {
            list(
                    Section.TEARDOWN,
                    "",
                    Section.TEARDOWN.word,
                    teardownSteps(scenario, stage.wiring),
                    Verdict.PASSED,
                    halt.teardown());
            stage.tasks.abandonAll(sink);
        }
    }

    static List<ScenarioStep> teardownSteps(Resource.Scenario scenario, Wiring wiring) {
        List<String> lifecycles = wiring.lifecycleInstances();
        if (scenario.hasTeardownKey() || lifecycles.size() != 1) {
            return scenario.steps(Section.TEARDOWN);
        }
        Span name = scenario.head().name().span();
        Element.Scalar down = new Element.Scalar(lifecycles.getFirst() + ".down", Element.Type.STRING, true, name);
        return List.of(new ScenarioStep(down, new Element.Mapping(List.of(), name), null, null, 0, List.of()));
    }

    /** The first failure decides. */
    private void judge(Verdict failure, String why) {
        if (verdict == Verdict.PASSED && failure != Verdict.PASSED) {
            verdict = failure;
            reason = why;
        }
    }
}
