package dev.heddle.visualizer.tree;

import dev.heddle.tree.Branch;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;

/**
 * Which nodes of a tree show their children.
 *
 * @param chosen what the user folded (false) or unfolded (true)
 */
public record Folding<S>(Position<S> position, boolean onePerOutcome, Map<Branch<S>, Boolean> chosen) {
    private static final BigInteger MAX_ORDERS_UNFOLDED = BigInteger.valueOf(24);
    private static final BigInteger MAX_OUTCOMES_UNFOLDED = BigInteger.valueOf(100);

    boolean isOpen(Branch<S> node, int depth) {
        Boolean byUser = chosen.get(node);
        if (byUser != null) {
            return byUser;
        }
        Branch<S> root = position.order().getFirst();
        Branch<S> parent = node.parent();
        boolean smallTree = onePerOutcome
                ? root.outcomes().compareTo(MAX_OUTCOMES_UNFOLDED) <= 0
                : !root.ragged() && root.orders().compareTo(MAX_ORDERS_UNFOLDED) <= 0;
        return smallTree
                || position.passes(node, depth)
                || node.orders().compareTo(BigInteger.TWO) <= 0
                || parent == null
                || shown(parent, depth - 1).size() == 1;
    }

    /** The chosen order is always among them, even if it stands for no outcome. */
    List<Branch<S>> shown(Branch<S> node, int depth) {
        return onePerOutcome
                ? node.children().stream()
                        .filter(child -> child.representative() || position.passes(child, depth + 1))
                        .toList()
                : node.children();
    }
}
