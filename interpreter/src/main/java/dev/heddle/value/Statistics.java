package dev.heddle.value;

import java.util.Arrays;
import tools.jackson.databind.JsonNode;

/** Call times in milliseconds. With no calls, all are 0. */
public record Statistics(
        int count, int errors, double min, double max, double mean, double p50, double p95, double p99) {
    public static Statistics of(double[] latenciesMs, int errors) {
        double[] sorted = latenciesMs.clone();
        Arrays.sort(sorted);
        double mean = Math.round(Arrays.stream(sorted).average().orElse(0) * 1000) / 1000.0;
        return new Statistics(
                sorted.length,
                errors,
                rank(sorted, 0),
                rank(sorted, 100),
                mean,
                rank(sorted, 50),
                rank(sorted, 95),
                rank(sorted, 99));
    }

    /** The nearest rank: always a time that was really measured. */
    private static double rank(double[] sorted, int percent) {
        return sorted.length == 0
                ? 0
                : sorted[(int) Math.max(1, Math.ceilDiv((long) percent * sorted.length, 100)) - 1];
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
