package dev.heddle.app.benchmark;

import dev.heddle.crash.CrashHarness;
import dev.heddle.crash.CrashReport;
import dev.heddle.crash.CrashSystem;
import dev.heddle.crash.Workflow;
import java.util.List;
import java.util.Locale;

/** Random schedules a second for the reference systems, and the heap in use near the end of each count of seeds. */
public final class CrashBenchmark {
    private CrashBenchmark() {}

    public static void main(String[] args) {
        measure("naive", Workflow.NAIVE);
        measure("at-most-once", Workflow.AT_MOST_ONCE);
    }

    private static void measure(String name, CrashSystem system) {
        for (int seeds : List.of(1_000_000, 20_000_000)) {
            long[] runsAndHeap = new long[2];
            long start = System.nanoTime();
            CrashReport report = CrashHarness.verify(name, system, seeds, 0, _ -> {
                if (++runsAndHeap[0] == seeds) {
                    System.gc();
                    runsAndHeap[1] = Runtime.getRuntime().totalMemory()
                            - Runtime.getRuntime().freeMemory();
                }
            });
            double seconds = (System.nanoTime() - start) / 1e9;
            System.out.printf(
                    Locale.ROOT,
                    "%s, %,d seeds: %.1f million schedules a second, %d MiB in use%n",
                    name,
                    seeds,
                    report.schedules() / seconds / 1e6,
                    runsAndHeap[1] >> 20);
        }
    }
}
