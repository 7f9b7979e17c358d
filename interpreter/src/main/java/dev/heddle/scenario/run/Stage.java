package dev.heddle.scenario.run;

import dev.heddle.process.Secrets;
import dev.heddle.provider.Cancelled;
import dev.heddle.provider.Observation;
import dev.heddle.scenario.Callee;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.scenario.Section;
import dev.heddle.scenario.Setting;
import dev.heddle.scenario.Wiring;
import dev.heddle.time.Cancellation;
import dev.heddle.time.Halt;
import dev.heddle.time.Standstill;
import dev.heddle.time.Timekeeper;
import dev.heddle.value.Interpolation;
import dev.heddle.value.Jq;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What all the steps of one scenario's run share. */
final class Stage {
    private static final int MAX_MESSAGE_LENGTH = 2000;
    private static final int MAX_OUTPUT_LENGTH = 64 * 1024;

    final Resource.Scenario scenario;
    final Wiring wiring;
    final Timekeeper time;
    final Secrets secrets;
    final boolean dryRun;
    final boolean keepUp;
    /** Whether nothing changes while a step waits, so that one look is enough. */
    final boolean simulated;

    final Instances instances;
    final Steps steps;
    final Tasks tasks = new Tasks();

    /** What a crash test's steps see as {@code .crash}; null's value in a scenario. */
    volatile JsonNode crash = Values.NULL;

    private final Jq jq;
    private final JsonNode vars;
    private final JsonNode env;

    Stage(Resource.Scenario scenario, Conditions conditions) {
        Setting setting = conditions.setting();
        this.scenario = scenario;
        this.wiring = new Wiring(setting, scenario.providers());
        this.time = conditions.time();
        this.secrets = conditions.secrets();
        this.dryRun = conditions.dryRun();
        this.keepUp = conditions.keepUp();
        this.simulated = conditions.time() instanceof Standstill;
        this.jq = setting.jq();
        this.vars = Values.over(setting.vars(scenario.vars()));
        this.env = Values.over(conditions.env());
        this.instances = new Instances(conditions);
        this.steps = new Steps(this);
    }

    /** Builds the providers that are wanted. If one fails, it has closed the others. */
    void start(Halt halt, Predicate<String> wanted) throws StepFailure {
        try {
            instances.start(wiring, constants(halt.work()), wanted);
        } catch (StepFailure e) {
            instances.close();
            throw e;
        }
    }

    /** For all but teardown: it ends with Stop or the scenario's timeout. */
    Cancellation work(Halt halt) {
        return scenario.timeoutSeconds() > 0
                ? halt.work().within(scenario.timeoutSeconds(), "the scenario", time)
                : halt.work().child();
    }

    List<ScenarioStep> stepsOf(Section section) {
        return section == Section.TEARDOWN ? wiring.teardownOf(scenario) : scenario.steps(section);
    }

    /** Only of a step whose verb is known. */
    Callee callee(ScenarioStep step) {
        return wiring.resolve(step.verb()).orElseThrow();
    }

    /** With nothing bound yet. */
    Interpolation constants(Cancellation cancellation) {
        return interpolation(Frame.first(Sink.nowhere()), cancellation);
    }

    Interpolation interpolation(Frame frame, Cancellation cancellation) {
        ObjectNode input = frame.input(vars, env);
        return new Interpolation(jq, crash.isNull() ? input : input.set("crash", crash), cancellation::isCancelled);
    }

    /** Runs jq over a value, with the observation's {@code $meta} and {@code $output}. Empty text leaves it as it is. */
    JsonNode read(String program, Observation seen, Cancellation cancellation) throws StepFailure {
        try {
            return program.isBlank()
                    ? seen.value()
                    : jq.first(
                            program,
                            seen.value(),
                            Map.of("meta", seen.meta(), "output", Values.of(seen.output())),
                            cancellation::isCancelled);
        } catch (StepFailure e) {
            throw cancellation.isCancelled() ? new Cancelled(cancellation.why(), seen) : e;
        }
    }

    /** Masked before it is cut, or the cut could leave half a secret. */
    String message(String text) {
        return cut(secrets.mask(text), MAX_MESSAGE_LENGTH);
    }

    String output(String text) {
        return cut(secrets.mask(text), MAX_OUTPUT_LENGTH);
    }

    /** Keeps both ends: a command's last words are often the ones that matter. */
    private static String cut(String text, int limit) {
        return text.length() <= limit
                ? text
                : text.substring(0, limit / 2) + " [" + (text.length() - limit) + " characters left out] "
                        + text.substring(text.length() - limit / 2);
    }
}
