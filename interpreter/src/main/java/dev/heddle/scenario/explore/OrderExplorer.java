package dev.heddle.scenario.explore;

import dev.heddle.journal.Verdict;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.Setting;
import dev.heddle.scenario.run.CalledVerbs;
import dev.heddle.scenario.run.CannotRun;
import dev.heddle.scenario.run.Conditions;
import dev.heddle.scenario.run.Environment;
import dev.heddle.scenario.run.ProjectLock;
import dev.heddle.scenario.run.StepTaken;
import dev.heddle.scenario.run.Turns;
import dev.heddle.source.Words;
import dev.heddle.time.Halt;
import dev.heddle.time.Standstill;
import dev.heddle.time.Timekeeper;
import dev.heddle.tree.Completeness;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explores a scenario: in memory if it can be, and otherwise by running it once for each order. */
public final class OrderExplorer {
    /**
     * What the user asked for.
     *
     * @param replay the one order to run, if not all
     */
    public record Options(
            Environment environment,
            double settleSeconds,
            int maxOrders,
            @Nullable List<Integer> replay) {
        public static final double DEFAULT_SETTLE_SECONDS = 0.5;
        public static final int DEFAULT_MAX_ORDERS = 1000;
    }

    /** The start of an order that is yet to be run, and how many switches the whole is expected to have. */
    private record Lead(List<Integer> branches, int switches, long number) {}

    private final Resource.Scenario scenario;
    private final Conditions conditions;
    private final Options options;
    private final Halt halt;
    private final Fork root = new Fork(null);
    private final Queue<Lead> leads =
            new PriorityQueue<>(Comparator.comparingInt(Lead::switches).thenComparingLong(Lead::number));
    private Move opening = new Move(StepTaken.SHARED, List.of());
    private long leadsMade;
    private String why = "";

    private OrderExplorer(Resource.Scenario scenario, Conditions conditions, Options options, Halt halt) {
        this.scenario = scenario;
        this.conditions = conditions;
        this.options = options;
        this.halt = halt;
    }

    /** The scenario must have no errors. {@code progress} hears how many states, or live orders, there have been. */
    public static ExploredScenario explore(
            Resource.Scenario scenario, Setting setting, Options options, Halt halt, Consumer<String> progress)
            throws CannotRun {
        boolean simulated = new CalledVerbs(scenario, setting).canBeSimulated();
        Conditions conditions = options.environment()
                .conditions(setting, simulated ? new Standstill() : Timekeeper.system(), false, false);
        OrderExplorer explorer = new OrderExplorer(scenario, conditions, options, halt);
        List<Integer> replay = options.replay();
        if (simulated) {
            return replay != null
                    ? explorer.replay(replay)
                    : Simulation.run(scenario, conditions, halt, new StateCount(progress));
        }
        try (var _ = ProjectLock.take(setting, scenario)) {
            return replay != null ? explorer.replay(replay) : explorer.live(progress);
        }
    }

    private static final class StateCount implements LongConsumer {
        private static final int EVERY = 1000;
        private final Consumer<String> progress;
        private long told;

        StateCount(Consumer<String> progress) {
            this.progress = progress;
        }

        @Override
        public void accept(long states) {
            if (states >= told + EVERY) {
                told = states;
                progress.accept(Words.count(states, "state"));
            }
        }
    }

    private record Played(Order order, List<List<Integer>> choices) {}

    /** Null if it was cut short, and so says nothing about the system. */
    private @Nullable Played play(List<Integer> branches) throws CannotRun {
        try (Turns turns = new Turns(scenario, conditions, halt)) {
            Play play = new Play(turns, conditions.time(), Timekeeper.seconds(options.settleSeconds()));
            Order order = play.follow(branches);
            if (turns.work().isCancelled() && !turns.work().why().timedOut()) {
                why = turns.work().why().words();
                return null;
            }
            if (order.branches().isEmpty()) {
                requireStarted(order.verdict(), order.reason());
            }
            return new Played(order, play.choices);
        }
    }

    /** A failure of {@code setup} or {@code steadyState} before any branch has moved is no order's fault. */
    static void requireStarted(Verdict verdict, String reason) throws CannotRun {
        if (verdict == Verdict.ERRORED || verdict == Verdict.INCONCLUSIVE) {
            throw new CannotRun(reason);
        }
    }

    private ExploredScenario replay(List<Integer> branches) throws CannotRun {
        Played played = play(branches);
        if (played != null) {
            int same = agreeing(branches, played.order().branches());
            List<List<Integer>> choices = played.choices();
            if (same < branches.size()) {
                throw new CannotRun(
                        same == choices.size()
                                ? "this order has only " + Words.count(same, "move") + ", and --replay gives "
                                        + branches.size()
                                : "move " + (same + 1) + " cannot be made by branch " + branches.get(same)
                                        + ", only by " + either(choices.get(same)));
            }
            for (int i = same; i < choices.size(); i++) {
                if (choices.get(i).size() > 1) {
                    throw new CannotRun(
                            "--replay ends too soon: move " + (i + 1) + " can be made by " + either(choices.get(i)));
                }
            }
            add(played.order());
        }
        return result();
    }

    private static String either(List<Integer> branches) {
        return branches.stream().map(String::valueOf).collect(Collectors.joining(" or "));
    }

    private static int agreeing(List<Integer> wanted, List<Integer> made) {
        return (int) IntStream.range(0, Math.min(wanted.size(), made.size()))
                .takeWhile(i -> wanted.get(i).equals(made.get(i)))
                .count();
    }

    private ExploredScenario live(Consumer<String> progress) throws CannotRun {
        leads.add(new Lead(List.of(), 0, leadsMade++));
        int failing = 0;
        for (int runs = 0; !leads.isEmpty(); runs++) {
            if (halt.isRequested() || runs == options.maxOrders()) {
                why = halt.isRequested()
                        ? halt.work().why().words()
                        : "it reached the limit of " + Words.count(runs, "order");
                break;
            }
            List<Integer> start = leads.remove().branches();
            Played played;
            try {
                played = play(start);
            } catch (CannotRun e) {
                // A failure that has been found is worth more than the error.
                if (failing == 0) {
                    throw new CannotRun((runs == 0 ? "" : "in order " + (runs + 1) + ": ") + e.getMessage());
                }
                why = "order " + (runs + 1) + " could not run: " + e.getMessage();
                break;
            }
            if (played == null) {
                break;
            }
            add(played.order());
            failing += played.order().failed() ? 1 : 0;
            if (agreeing(start, played.order().branches()) == start.size()) {
                branchOut(played, start.size());
            } else {
                why =
                        "the system did not repeat itself, so some orders could not be run; a longer settle time may help";
            }
            progress.accept(Words.count(runs + 1, "order") + ", " + failing + " failing");
        }
        return result();
    }

    /** Taking the turn from a branch that could go on costs one switch more. */
    private void branchOut(Played played, int from) {
        List<Integer> made = played.order().branches();
        int switches = played.order().switches();
        for (int at = from; at < made.size(); at++) {
            boolean wentOn = at > 0 && made.get(at).equals(made.get(at - 1));
            for (int other : played.choices().get(at)) {
                if (other != made.get(at)) {
                    leads.add(new Lead(
                            Stream.concat(made.subList(0, at).stream(), Stream.of(other))
                                    .toList(),
                            switches + (wentOn ? 1 : 0),
                            leadsMade++));
                }
            }
        }
    }

    private void add(Order order) {
        List<Move> moves = order.moves();
        opening = moves.getFirst();
        Fork fork = root;
        for (Move move : moves.subList(1, moves.size() - 1)) {
            Fork.Edge edge = fork.edges.stream()
                    .filter(each -> sameChoice(each.move(), move))
                    .findFirst()
                    .orElse(null);
            if (edge == null) {
                edge = new Fork.Edge(move, new Fork(null));
                fork.edges.add(edge);
            }
            fork = edge.to();
        }
        // An order that was run twice counts again only if it ended differently.
        if (fork.edges.stream()
                .flatMap(edge -> Stream.ofNullable(edge.to().end))
                .map(Fork::resultOf)
                .noneMatch(Fork.resultOf(order)::equals)) {
            fork.edges.add(new Fork.Edge(moves.getLast(), new Fork(order)));
        }
    }

    /** A real system's values, such as ids, may differ between runs that made the same choice. */
    static boolean sameChoice(Move one, Move other) {
        return one.branch() == other.branch();
    }

    private ExploredScenario result() {
        return new ExploredScenario(
                new ExploredScenario.Subject(scenario, conditions),
                conditions.time() instanceof Standstill,
                opening,
                root,
                why.isEmpty()
                        ? Completeness.EXHAUSTIVE
                        : halt.isRequested() ? Completeness.STOPPED : Completeness.BOUNDED,
                why);
    }
}
