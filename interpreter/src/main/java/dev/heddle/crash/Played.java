package dev.heddle.crash;

import java.util.Comparator;
import java.util.List;

/**
 * How one run came out.
 *
 * @param schedule the crash points that took effect, one for each attempt that was crashed
 */
public record Played(List<Integer> schedule, int fired, boolean halted, boolean stuck) {
    /** Shorter first, and then in list order. */
    public static final Comparator<List<Integer>> SIMPLEST = (a, b) -> {
        int order = Integer.compare(a.size(), b.size());
        for (int i = 0; order == 0 && i < a.size(); i++) {
            order = a.get(i).compareTo(b.get(i));
        }
        return order;
    };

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
