package dev.heddle.experiment;

import static java.util.Objects.requireNonNullElse;

import dev.heddle.value.Values;
import tools.jackson.databind.JsonNode;

/** What a probe's output must be. */
public sealed interface Tolerance {
    record Exact(JsonNode value) implements Tolerance {}

    record Between(double from, double to) implements Tolerance {}

    record Matching(String pattern) implements Tolerance {}

    /** No output passes none. */
    default boolean allows(String output) {
        JsonNode parsed = requireNonNullElse(Values.parse(output), Values.of(output));
        return !output.isEmpty()
                && switch (this) {
                    case Exact(JsonNode value) ->
                        value.equals(
                                (a, b) -> (a.equals(b) || (a.isNumber() && b.isNumber() && Values.eq(a, b))) ? 0 : 1,
                                parsed);
                    case Between(double from, double to) ->
                        parsed.isNumber() && from <= parsed.doubleValue() && parsed.doubleValue() <= to;
                    case Matching(String pattern) ->
                        com.google.re2j.Pattern.compile(pattern)
                                .matcher(parsed.isString() ? parsed.asString() : output)
                                .find();
                };
    }

    default String words() {
        return switch (this) {
            case Exact(JsonNode value) -> "equal to " + Values.json(value);
            case Between(double from, double to) -> "between " + brief(from) + " and " + brief(to);
            case Matching(String pattern) -> "matching /" + pattern + "/";
        };
    }

    private static String brief(double number) {
        return Values.decimal(Math.abs(number) < 1 ? number : Math.rint(number * 1e4) / 1e4);
    }
}
