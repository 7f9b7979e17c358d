package dev.heddle.scenario.run;

import dev.heddle.journal.StepVerdict;
import dev.heddle.value.Values;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/**
 * A step's part in an outcome.
 *
 * @param branch its number from 0, or {@link StepTaken#SHARED}
 * @param captured by name, without timings
 */
public record StepResult(String id, int branch, String label, StepVerdict verdict, JsonNode captured) {
    /** What it captured, as {@code name = value}. */
    public String values() {
        return captured.properties().stream()
                .map(entry -> entry.getKey() + " = " + Values.json(entry.getValue()))
                .collect(Collectors.joining(", "));
    }
}
