package dev.heddle.scenario.explore;

import static java.util.Objects.requireNonNull;

import dev.heddle.book.ledger.Ledger;
import dev.heddle.scenario.run.StepTaken;
import dev.heddle.scenario.run.Turns;
import dev.heddle.source.Words;
import dev.heddle.time.Cancellation;
import dev.heddle.time.Standstill;
import dev.heddle.time.Timekeeper;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** One run of a whole scenario, one move at a time, that begins with the given branches and then switches seldom. */
final class Play {
    private static final double MAX_STUCK_SECONDS = 60;

    /** How long a branch that moved here before may be late, as one that polls is. */
    private static final Duration LATENESS = Duration.ofSeconds(2);

    /** Before each move, the branches that could have made it. */
    final List<List<Integer>> choices = new ArrayList<>();

    private final Turns turns;
    private final Timekeeper time;
    private final Duration settle;
    private final List<Move> moves = new ArrayList<>();
    private final Map<Integer, CompletableFuture<Turns.Reply>> running = new TreeMap<>();
    private Turns.Position position;

    Play(Turns turns, Timekeeper time, Duration settle) {
        this.turns = turns;
        this.time = time;
        this.settle = settle;
        Turns.Reached start = turns.start();
        position = start.position();
        moves.add(new Move(StepTaken.SHARED, start.steps()));
    }

    /** If a branch cannot move when it is wanted, the order goes its own way from there. */
    Order follow(List<Integer> wanted) {
        boolean following = true;
        while (!position.isOver()) {
            if (turns.work().isCancelled()) {
                running.values().forEach(CompletableFuture::join);
                collect();
                reach(position.isOver() ? new Turns.Reached(position, List.of()) : turns.advance(position, null));
                continue;
            }
            Integer next = following && choices.size() < wanted.size() ? wanted.get(choices.size()) : null;
            if (next != null && running.containsKey(next) && await(running.get(next), settle.plus(LATENESS))) {
                collect();
                continue;
            }
            List<Integer> ready = ready();
            if (ready.isEmpty()) {
                awaitAny();
                continue;
            }
            following = next != null && ready.contains(next);
            int last = moves.getLast().branch();
            choices.add(ready);
            move(following ? requireNonNull(next) : ready.contains(last) ? last : ready.getFirst());
        }
        Move last = moves.removeLast();
        moves.addAll(last.isShared() ? List.of(last, new Move(StepTaken.SHARED, List.of())) : last.closed());
        return new Order(List.copyOf(moves), position.verdict(), position.reason(), position.results());
    }

    private List<Integer> ready() {
        List<Integer> idle = position.waiting().stream()
                .filter(branch -> !running.containsKey(branch))
                .toList();
        if (!(time instanceof Standstill)) {
            return idle;
        }
        List<Ledger> before = turns.ledgers();
        List<Integer> able = new ArrayList<>();
        for (int branch : idle) {
            if (!turns.call(position, branch).timedOut()) {
                able.add(branch);
            }
            turns.restore(before);
        }
        return able.isEmpty() ? idle.subList(0, 1) : able;
    }

    private void move(int branch) {
        Turns.Position from = position;
        turns.warmUp(from, branch);
        moves.add(new Move(branch, List.of()));
        CompletableFuture<Turns.Reply> call =
                CompletableFuture.supplyAsync(() -> turns.call(from, branch), Thread::startVirtualThread);
        if (await(call, settle)) {
            reach(turns.advance(position, call.join()));
            letOthersSettle();
        } else {
            reach(new Turns.Reached(position, List.of(turns.blocked(position, branch))));
            collect();
            running.put(branch, call);
        }
    }

    /** A move may have freed a blocked one, and that in turn another. */
    private void letOthersSettle() {
        boolean freed = true;
        while (freed && !running.isEmpty()) {
            await(CompletableFuture.allOf(running.values().toArray(CompletableFuture<?>[]::new)), settle);
            freed = collect();
        }
    }

    private void awaitAny() {
        boolean endsByItself = running.keySet().stream().anyMatch(branch -> turns.hasDeadline(position, branch));
        CompletableFuture<?> any = CompletableFuture.anyOf(running.values().toArray(CompletableFuture<?>[]::new));
        if (await(any, Timekeeper.seconds(MAX_STUCK_SECONDS))) {
            collect();
            letOthersSettle();
        } else if (!endsByItself) {
            turns.work()
                    .cancel(new Cancellation.Why(
                            "no branch could move for " + Words.number(MAX_STUCK_SECONDS) + " s", true));
        }
    }

    private boolean await(CompletableFuture<?> call, Duration atMost) {
        try (Cancellation waiting = turns.work().within(atMost.toNanos() / 1e9, "the wait", time)) {
            return waiting.await(call);
        }
    }

    /** Hands the scenario the blocked calls that have ended, and says whether there were any. */
    private boolean collect() {
        List<Integer> ended = running.entrySet().stream()
                .filter(entry -> entry.getValue().isDone())
                .map(Map.Entry::getKey)
                .toList();
        for (int branch : ended) {
            Turns.Reply reply = requireNonNull(running.remove(branch)).join();
            if (!position.isOver()) {
                reach(turns.advance(position, reply));
            }
        }
        return !ended.isEmpty();
    }

    private void reach(Turns.Reached reached) {
        position = reached.position();
        Move last = moves.removeLast();
        moves.add(new Move(
                last.branch(),
                Stream.concat(last.steps().stream(), reached.steps().stream()).toList()));
    }
}
