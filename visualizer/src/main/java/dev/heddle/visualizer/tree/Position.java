package dev.heddle.visualizer.tree;

import dev.heddle.tree.Branch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One whole order, from the root to a leaf, and a place in it.
 *
 * @param at how many steps have been taken
 */
public record Position<S>(List<Branch<S>> order, int at) {
    /** At the first fork, where there is most to see; at the end if there is none. */
    public static <S> Position<S> opening(Branch<S> root) {
        List<Branch<S>> order = through(root).order;
        int fork = (int)
                order.stream().takeWhile(node -> node.children().size() == 1).count();
        return new Position<>(order, fork);
    }

    /** At the node, and from there on along an order that stands for an outcome if there is one. */
    public static <S> Position<S> through(Branch<S> node) {
        List<Branch<S>> order = new ArrayList<>(node.path());
        int at = order.size() - 1;
        for (List<Branch<S>> next = node.children();
                !next.isEmpty();
                next = order.getLast().children()) {
            order.add(next.stream().filter(Branch::representative).findFirst().orElse(next.getFirst()));
        }
        return new Position<>(List.copyOf(order), at);
    }

    public Branch<S> node() {
        return order.get(at);
    }

    public Branch<S> leaf() {
        return order.getLast();
    }

    public int steps() {
        return order.size() - 1;
    }

    public boolean passes(Branch<S> node, int depth) {
        return depth < order.size() && order.get(depth).equals(node);
    }

    public Position<S> at(int step) {
        return new Position<>(order, Math.clamp(step, 0, steps()));
    }

    /** Keeps the rest of the order if the node is on it. */
    public Position<S> select(Branch<S> node) {
        int depth = order.indexOf(node);
        return depth >= 0 ? at(depth) : through(node);
    }

    /** The same step, had another caller gone at the last fork. */
    public Position<S> sideways(int direction) {
        for (int depth = at; depth > 0; depth--) {
            List<Branch<S>> siblings = order.get(depth - 1).children();
            if (siblings.size() > 1) {
                int index = Math.floorMod(siblings.indexOf(order.get(depth)) + direction, siblings.size());
                return through(siblings.get(index)).at(at);
            }
        }
        return this;
    }

    /** The same choices at the forks of a new tree, so that an edit does not lose the user's place. */
    public Position<S> carriedTo(Branch<S> root) {
        Iterator<Integer> lanes = IntStream.range(1, order.size())
                .filter(depth -> order.get(depth - 1).children().size() > 1)
                .mapToObj(depth -> order.get(depth).caption().lane())
                .iterator();
        Branch<S> node = root;
        while (!node.children().isEmpty()) {
            List<Branch<S>> next = node.children();
            int lane = next.size() > 1 && lanes.hasNext() ? lanes.next() : 0;
            node = next.stream()
                    .filter(child -> child.caption().lane() == lane)
                    .findFirst()
                    .orElse(next.getFirst());
        }
        return through(node).at(at);
    }
}
