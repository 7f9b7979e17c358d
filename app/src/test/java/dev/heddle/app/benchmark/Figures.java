package dev.heddle.app.benchmark;

import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/** Prints a figure beside its budget. */
final class Figures {
    /** For a size that is measured only to see how the time grows. */
    static final double NO_BUDGET = 0;

    private Figures() {}

    static void print(String what, List<Bench.Time> times, double budgetMs) {
        double p95 = rank(times, Bench.Time::wallMs, 95);
        System.out.printf(
                Locale.ROOT,
                "%-52s p95 %6.1f ms  %-22s median %6.1f ms; UI and renderer busy for %.1f ms, %.1f at p95%n",
                what,
                p95,
                verdict(p95, budgetMs, "ms"),
                rank(times, Bench.Time::wallMs, 50),
                rank(times, Bench.Time::processorMs, 50),
                rank(times, Bench.Time::processorMs, 95));
    }

    static String verdict(double figure, double budget, String unit) {
        return budget == NO_BUDGET
                ? "(no budget)"
                : String.format(Locale.ROOT, "(%s %.0f %s)", figure <= budget ? "within" : "OVER", budget, unit);
    }

    static void printHeap(String what) throws InterruptedException {
        System.out.printf(Locale.ROOT, "%-52s heap %5.0f MiB%n", what, Bench.heap());
    }

    static String count(int number, String what) {
        return String.format(Locale.ROOT, "%,d %s", number, what);
    }

    static <T> double rank(List<T> all, ToDoubleFunction<T> figure, int percent) {
        return all.stream().mapToDouble(figure).sorted().toArray()[Math.ceilDiv(all.size() * percent, 100) - 1];
    }
}
