package dev.heddle.crash;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * How one run came out.
 *
 * @param schedule the crash points that took effect, one for each attempt that was crashed
 */
public record Played(List<Integer> schedule, int fired, boolean halted, boolean stuck) {
    /** Shorter first, and then in list order. */
    public static final Comparator<List<Integer>> SIMPLEST = Comparator.<List<Integer>>comparingInt(List::size)
            .thenComparing(
                    schedule -> schedule.stream().mapToInt(Integer::intValue).toArray(), Arrays::compare);

    public boolean violates() {
        return fired > 1;
    }

    /** Halting after a crash is the price of at-most-once, and no failure. */
    public boolean inDoubt() {
        return halted && !schedule.isEmpty();
    }

    /** Doing nothing must not pass, and neither must halting with no crash to blame. */
    public boolean missed() {
        return !stuck && !inDoubt() && (fired == 0 || halted);
    }

    public boolean failed() {
        return violates() || missed() || stuck;
    }
}
