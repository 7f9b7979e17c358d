package dev.heddle.scenario.explore;

import dev.heddle.book.ledger.Ledger;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.run.CannotRun;
import dev.heddle.scenario.run.Conditions;
import dev.heddle.scenario.run.StepTaken;
import dev.heddle.scenario.run.Turns;
import dev.heddle.time.Cancellation;
import dev.heddle.time.Halt;
import dev.heddle.tree.Completeness;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/** Tries every order in memory, depth first. Orders that reach an equal state go on as one. */
final class Simulation {
    private static final int MAX_STATES = 200_000;

    private record State(Turns.Position position, List<Ledger> ledgers) {}

    private record Option(int branch, Turns.Reply reply, List<Ledger> ledgers) {}

    private record Visit(Fork fork, Turns.Position position, Iterator<Option> options) {}

    private record Ending(Move closing, String reason, Fork.Result result) {}

    private final Turns turns;
    private final Map<State, Fork> forks = new HashMap<>();
    private final Map<Ending, Fork> endings = new HashMap<>();

    /** The same few moves recur on most edges, so each is kept once. */
    private final Map<Move, Move> moves = new HashMap<>();

    private final Headroom headroom = new Headroom();

    private Simulation(Turns turns) {
        this.turns = turns;
    }

    static ExploredScenario run(Resource.Scenario scenario, Conditions conditions, Halt halt, LongConsumer progress)
            throws CannotRun {
        try (Turns turns = new Turns(scenario, conditions, halt)) {
            Turns.Reached start = turns.start();
            Simulation simulation = new Simulation(turns);
            Move opening = new Move(StepTaken.SHARED, start.steps());
            Fork root = new Fork(null);
            if (!start.position().isOver()) {
                simulation.search(root, start.position(), progress);
            } else if (!turns.work().isCancelled()) {
                OrderExplorer.requireStarted(
                        start.position().verdict(), start.position().reason());
                root = simulation.ending(new Move(StepTaken.SHARED, List.of()), start.position());
            }
            Cancellation work = turns.work();
            return new ExploredScenario(
                    new ExploredScenario.Subject(scenario, conditions),
                    true,
                    opening,
                    root,
                    !work.isCancelled()
                            ? Completeness.EXHAUSTIVE
                            : halt.isRequested() ? Completeness.STOPPED : Completeness.BOUNDED,
                    work.isCancelled() ? work.why().words() : "");
        }
    }

    private void search(Fork root, Turns.Position start, LongConsumer progress) {
        Deque<Visit> path = new ArrayDeque<>();
        path.push(visit(root, new State(start, turns.ledgers())));
        while (!path.isEmpty() && !turns.work().isCancelled()) {
            Visit visit = path.getFirst();
            if (!visit.options().hasNext()) {
                path.pop();
                continue;
            }
            Option option = visit.options().next();
            turns.restore(option.ledgers());
            Turns.Reached next = turns.advance(visit.position(), option.reply());
            Move move = new Move(option.branch(), next.steps());
            if (turns.work().isCancelled()) {
                return;
            }
            if (next.position().isOver()) {
                List<Move> last = move.closed();
                visit.fork().edges.add(new Fork.Edge(kept(last.getFirst()), ending(last.getLast(), next.position())));
            } else {
                Fork fork = forks.computeIfAbsent(new State(next.position(), turns.ledgers()), state -> {
                    path.push(visit(new Fork(null), state));
                    return path.getFirst().fork();
                });
                visit.fork().edges.add(new Fork.Edge(kept(move), fork));
            }
            int states = forks.size() + endings.size();
            progress.accept(states);
            if (states >= MAX_STATES) {
                turns.work().cancel(new Cancellation.Why("it reached the limit of " + MAX_STATES + " states", false));
            } else if (headroom.isSpent()) {
                turns.work()
                        .cancel(new Cancellation.Why(
                                "it reached the limit of half the heap, at " + states + " states", false));
            }
        }
    }

    private Move kept(Move move) {
        return moves.computeIfAbsent(move, _ -> move);
    }

    private Visit visit(Fork fork, State state) {
        List<Option> all = new ArrayList<>();
        for (int branch : state.position().waiting()) {
            turns.restore(state.ledgers());
            all.add(new Option(branch, turns.call(state.position(), branch), turns.ledgers()));
        }
        // A wait can move once its condition holds. When no branch can, the first one fails.
        List<Option> ready =
                all.stream().filter(option -> !option.reply().timedOut()).toList();
        return new Visit(fork, state.position(), (ready.isEmpty() ? all.subList(0, 1) : ready).iterator());
    }

    private Fork ending(Move closing, Turns.Position end) {
        Order order = new Order(List.of(), end.verdict(), end.reason(), end.results());
        return endings.computeIfAbsent(new Ending(closing, end.reason(), Fork.resultOf(order)), _ -> {
            Fork fork = new Fork(null);
            fork.edges.add(new Fork.Edge(closing, new Fork(order)));
            return fork;
        });
    }
}
