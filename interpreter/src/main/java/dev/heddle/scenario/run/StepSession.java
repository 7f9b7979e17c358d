package dev.heddle.scenario.run;

import dev.heddle.provider.Observation;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.scenario.Section;
import dev.heddle.time.Cancellation;
import dev.heddle.time.Halt;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** A scenario's providers and steps, for a caller that decides itself which steps run when. It keeps no journal. */
public final class StepSession implements AutoCloseable {

    private final Halt halt;
    private final Stage stage;
    private final Sink sink = Sink.nowhere();
    private final Frame frame = Frame.first(sink);

    /** Builds the providers and runs {@code setup}. If that fails, it has cleaned up. */
    public StepSession(Resource.Scenario scenario, Conditions conditions, Halt halt) throws StepFailure {
        this.halt = halt;
        this.stage = new Stage(scenario, conditions);
        try {
            stage.start(halt, _ -> true);
        } catch (StepFailure e) {
            throw new StepFailure(stage.message(e.getMessage()));
        }
        try {
            run(scenario.steps(Section.SETUP), Values.object());
        } catch (StepFailure e) {
            close();
            throw new StepFailure("setup, " + e.getMessage());
        }
    }

    /** Gives the last step's value. The steps can read the facts as {@code .crash}. */
    public JsonNode run(List<ScenarioStep> list, JsonNode facts) throws StepFailure {
        stage.crash = facts;
        frame.last = Observation.NOTHING;
        for (ScenarioStep step : list) {
            Ending ending = halt.isRequested() ? Ending.fail(halt.work().why()) : run(step, halt.work());
            if (ending.failed()) {
                throw new StepFailure(stage.message(ending.of(step, "").words()));
            }
        }
        return frame.last.value();
    }

    private Ending run(ScenarioStep step, Cancellation cancellation) {
        return stage.steps.run(step, stage.steps.ref(step, frame, "", "", ""), frame, cancellation);
    }

    @Override
    public void close() {
        try (var _ = stage.instances) {
            stage.tasks.abandonAll(sink);
            if (!stage.keepUp) {
                stage.stepsOf(Section.TEARDOWN).stream()
                        .takeWhile(_ -> !halt.teardown().isCancelled())
                        .forEach(step -> run(step, halt.teardown()));
                stage.tasks.abandonAll(sink);
            }
        }
    }
}
