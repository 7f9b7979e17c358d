package dev.heddle.book.explore;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A point that one or more orders reach. The states of a scenario form a graph with no cycle. */
final class State {
    static final State[] NO_CHILDREN = {};

    final int id;

    /** The state from which the search first came here, and by which choice; these links form a tree. */
    final @Nullable State discoverer;

    final int choice;

    /** One for each turn that can come next, in their order; a search cut short leaves off the last ones. */
    State[] children = NO_CHILDREN;

    BigInteger ordersBelow = BigInteger.ONE;
    BigInteger waysIn = BigInteger.ZERO;

    /** 0 until counted. */
    int outcomesBelow;

    /** Whether the first order found for some outcome passes through here. */
    boolean representative;

    @Nullable
    Outcome outcome;

    State(int id, @Nullable State discoverer, int choice) {
        this.id = id;
        this.discoverer = discoverer;
        this.choice = choice;
    }

    List<Integer> choicesFromRoot() {
        List<Integer> upward = new ArrayList<>();
        for (State state = this; state.discoverer != null; state = state.discoverer) {
            upward.add(state.choice);
        }
        return upward.reversed();
    }
}
