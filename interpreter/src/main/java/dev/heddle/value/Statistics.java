package dev.heddle.value;

import java.util.Arrays;
import tools.jackson.databind.JsonNode;

/** Call times in milliseconds. With no calls, all are 0. */
public record Statistics(
        int count, int errors, double min, double max, double mean, double p50, double p95, double p99) {
    public static Statistics of(double[] latenciesMs, int errors) {
        Spread spread = new Spread(Arrays.stream(latenciesMs));
        return new Statistics(
                spread.count(),
                errors,
                spread.min(),
                spread.max(),
                Math.round(spread.mean() * 1000) / 1000.0,
                spread.rank(50),
                spread.rank(95),
                spread.rank(99));
    }

    public JsonNode value() {
        return Values.object()
                .set("n", Values.of(count))
                .set("errors", Values.of(errors))
                .set("errorRate", Values.of(count == 0 ? 0 : (double) errors / count))
                .set("min", Values.of(min))
                .set("max", Values.of(max))
                .set("mean", Values.of(mean))
                .set("p50", Values.of(p50))
                .set("p95", Values.of(p95))
                .set("p99", Values.of(p99));
    }
}
