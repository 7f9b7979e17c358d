package dev.heddle.book.explore;

import dev.heddle.book.ledger.Operation;
import dev.heddle.source.Words;
import dev.heddle.tree.Branch;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Unfolds the graph of states into a tree, and replays the ledger along each branch as it is asked for. */
final class BookBranch implements Branch<Moment> {
    private final @Nullable BookBranch parent;
    private final State node;
    private final Progress progress;
    private final Moment moment;
    private final boolean representative;
    private @Nullable List<Branch<Moment>> children;

    BookBranch(@Nullable BookBranch parent, State node, Progress progress, Moment moment) {
        this.parent = parent;
        this.node = node;
        this.progress = progress;
        this.moment = moment;
        this.representative =
                parent == null || (parent.representative && node.representative && parent.node.equals(node.discoverer));
    }

    @Override
    public @Nullable Branch<Moment> parent() {
        return parent;
    }

    @Override
    public synchronized List<Branch<Moment>> children() {
        if (children == null) {
            children = IntStream.range(0, node.children.length)
                    .mapToObj(this::child)
                    .toList();
        }
        return children;
    }

    private Branch<Moment> child(int choice) {
        return new BookBranch(
                this,
                node.children[choice],
                progress.after(choice),
                Moment.of(progress.next().get(choice), moment.after()));
    }

    @Override
    public Caption caption() {
        return switch (moment) {
            case Moment.Start _ -> new Caption(0, "start", "", "", Tone.PLAIN);
            case Moment.Waited waited ->
                new Caption(
                        0,
                        "pass",
                        waited.pass().written(),
                        waited.expired().isEmpty()
                                ? "nothing expires"
                                : Words.count(waited.expired().size(), "hold") + " expired",
                        Tone.PLAIN);
            case Moment.Answered answered -> {
                Operation operation = answered.call().operation();
                String key = Words.printable(String.join(", ", operation.key().values()));
                yield new Caption(
                        answered.call().caller(),
                        operation.title(),
                        key,
                        answered.answer().word(),
                        answered.answer().tone());
            }
        };
    }

    @Override
    public BigInteger orders() {
        return node.ordersBelow;
    }

    /** Threads may race to count, but they write the same number. */
    @Override
    public BigInteger outcomes() {
        List<State> trunk = new ArrayList<>();
        State fork = node;
        while (fork.outcomesBelow == 0 && fork.children.length == 1) {
            trunk.add(fork);
            fork = fork.children[0];
        }
        int count = fork.outcomesBelow == 0 ? leavesBelow(fork) : fork.outcomesBelow;
        trunk.add(fork);
        trunk.forEach(state -> state.outcomesBelow = count);
        return BigInteger.valueOf(count);
    }

    private static int leavesBelow(State top) {
        BitSet visited = new BitSet();
        Deque<State> open = new ArrayDeque<>(List.of(top));
        int leaves = 0;
        while (!open.isEmpty()) {
            State state = open.pop();
            leaves += state.children.length == 0 ? 1 : 0;
            for (State child : state.children) {
                if (!visited.get(child.id)) {
                    visited.set(child.id);
                    open.push(child);
                }
            }
        }
        return leaves;
    }

    @Override
    public boolean representative() {
        return representative;
    }

    @Override
    public @Nullable Ending ending() {
        Outcome outcome = outcome();
        return outcome == null
                ? null
                : new Ending("Outcome " + outcome.number(), !outcome.broken().isEmpty());
    }

    @Nullable
    Outcome outcome() {
        return node.outcome;
    }

    @Override
    public Moment state() {
        return moment;
    }
}
