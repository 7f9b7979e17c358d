package dev.heddle.scenario.run;

import dev.heddle.process.Secrets;
import dev.heddle.provider.Cancelled;
import dev.heddle.provider.Observation;
import dev.heddle.scenario.Wiring;
import dev.heddle.time.Cancellation;
import dev.heddle.time.Standstill;
import dev.heddle.time.Timekeeper;
import dev.heddle.value.Interpolation;
import dev.heddle.value.Jq;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What all the steps of one scenario's run share. */
final class Stage {
    private static final int MAX_MESSAGE_LENGTH = 2000;
    private static final int MAX_OUTPUT_LENGTH = 64 * 1024;

    final String scenario;
    final Wiring wiring;
    final Timekeeper time;
    final Secrets secrets;
    final boolean dryRun;
    final boolean keepUp;
    /** Whether nothing changes while a step waits, so that one look is enough. */
    final boolean simulated;

    final Instances instances;
    final Tasks tasks = new Tasks();

    /** What a crash test's steps see as {@code .crash}; null's value in a scenario. */
    volatile JsonNode crash = Values.NULL;

    private final Jq jq;
    private final JsonNode vars;
    private final JsonNode env;

    Stage(String scenario, Wiring wiring, Map<String, JsonNode> vars, Conditions conditions) {
        this.scenario = scenario;
        this.wiring = wiring;
        this.time = conditions.time();
        this.secrets = conditions.secrets();
        this.dryRun = conditions.dryRun();
        this.keepUp = conditions.keepUp();
        this.simulated = conditions.time() instanceof Standstill;
        this.jq = conditions.setting().jq();
        this.vars = Values.over(vars);
        this.env = Values.over(conditions.env());
        this.instances = new Instances(conditions);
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
