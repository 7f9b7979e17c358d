package dev.heddle.scenario.run;

import static java.util.Objects.requireNonNull;

import dev.heddle.journal.Event;
import dev.heddle.scenario.Builtin;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.source.Element;
import dev.heddle.source.Element.Scalar;
import dev.heddle.value.Interpolation;
import dev.heddle.value.Operator;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Finds the limits that a scenario asserts on latency, before it runs, so that a live chart can show them. */
final class Thresholds {
    private static final String STATISTIC = "(p50|p95|p99|mean|max|min)";
    private static final Pattern OF_OBSERVATION =
            Pattern.compile("\\s*\\$\\{\\s*\\.outputs\\.(\\w+)\\.value\\." + STATISTIC + "\\s*}\\s*");
    private static final Pattern OF_CAPTURE = Pattern.compile("\\s*\\$\\{\\s*\\.outputs\\.(\\w+)\\s*}\\s*");
    private static final Pattern CAPTURED = Pattern.compile("\\s*\\." + STATISTIC + "\\s*");

    /** An empty statistic stands for all of them. */
    private record Measured(int at, String statistic) {}

    private Thresholds() {}

    static List<Event.Threshold> of(Resource.Scenario scenario, Interpolation constants) {
        List<Event.Threshold> thresholds = new ArrayList<>();
        Map<String, Measured> bound = new HashMap<>();
        Map<String, Integer> tasks = new HashMap<>();
        scenario.allSteps().forEach(step -> {
            int at = step.written().span().start();
            if (step.builtin() == Builtin.BACKGROUND) {
                tasks.put(step.taskName(), at);
            } else if (step.builtin() == Builtin.STOP_BACKGROUND) {
                bind(step, tasks.getOrDefault(step.taskName(), at), bound);
            } else if (step.builtin() != Builtin.ASSERT) {
                bind(step, at, bound);
            } else if (!bound.isEmpty() && step.arg("of") instanceof Scalar of) {
                asserted(of.text(), bound).ifPresent(measured -> limits(step, measured, constants, thresholds));
            }
        });
        return thresholds;
    }

    private static void bind(ScenarioStep step, int at, Map<String, Measured> bound) {
        if (!step.text("as").isEmpty()) {
            bound.put(step.text("as"), new Measured(at, ""));
        }
        for (Element.Entry capture : step.captures()) {
            Matcher statistic = CAPTURED.matcher(((Scalar) capture.value()).text());
            if (statistic.matches()) {
                bound.put(capture.name(), new Measured(at, statistic.group(1)));
            }
        }
    }

    private static Optional<Measured> asserted(String of, Map<String, Measured> bound) {
        Matcher observation = OF_OBSERVATION.matcher(of);
        if (observation.matches()) {
            return Optional.ofNullable(bound.get(observation.group(1)))
                    .map(measured -> new Measured(measured.at(), observation.group(2)));
        }
        Matcher capture = OF_CAPTURE.matcher(of);
        return Optional.ofNullable(capture.matches() ? bound.get(capture.group(1)) : null)
                .filter(measured -> !measured.statistic().isEmpty());
    }

    private static void limits(
            ScenarioStep step, Measured measured, Interpolation constants, List<Event.Threshold> thresholds) {
        for (Operator operator : List.of(Operator.LT, Operator.LTE, Operator.GT, Operator.GTE, Operator.BETWEEN)) {
            Element operand = step.arg(operator.key);
            try {
                JsonNode value = operand == null ? Values.NULL : constants.of(operand);
                List<JsonNode> ends = value.isArray() ? value.valueStream().toList() : List.of(value);
                for (int i = 0; i < ends.size(); i++) {
                    JsonNode limit = Values.num(ends.get(i));
                    String key = operator != Operator.BETWEEN ? operator.key : i == 0 ? "gte" : "lte";
                    if (limit != null
                            && !Values.json(Values.of(requireNonNull(operand))).contains(".outputs")) {
                        thresholds.add(
                                new Event.Threshold(measured.at(), measured.statistic(), key, limit.doubleValue()));
                    }
                }
            } catch (StepFailure e) {
                // The limit depends on what the run finds, so it cannot be drawn beforehand.
            }
        }
    }
}
