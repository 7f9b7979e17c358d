package dev.heddle.scenario.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heddle.book.ledger.Ledger;
import dev.heddle.journal.Verdict;
import dev.heddle.provider.Call;
import dev.heddle.provider.builtin.BookInMemory;
import dev.heddle.scenario.Builtin;
import dev.heddle.scenario.Callee;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.scenario.Section;
import dev.heddle.time.Cancellation;
import dev.heddle.time.Halt;
import dev.heddle.time.Standstill;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A scenario whose branches make a call only when they are given a turn. What a step does is as in a plain run. */
public final class Turns implements AutoCloseable {

    /** Where the scenario has got to. Equal positions with equal ledgers have the same future. */
    public static final class Position {
        private final Walk walk;

        private final Verdict verdict;
        private final String reason;

        private Position(Walk walk, Verdict verdict, String reason) {
            this.walk = walk;

            this.verdict = verdict;
            this.reason = reason;
        }

        public boolean isOver() {
            return walk.isOver();
        }

        /** The branches that have a call to make. */
        public List<Integer> waiting() {
            return walk.waiting().map(each -> each.track().branch()).toList();
        }

        private Walk of(int branch) {
            return walk.waiting()
                    .filter(each -> each.track().branch() == branch)
                    .findFirst()
                    .orElseThrow();
        }

        public Verdict verdict() {
            return verdict;
        }

        public String reason() {
            return reason;
        }

        public List<StepResult> results() {
            return walk.trail().results();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Position position
                    && walk.equals(position.walk)
                    && verdict == position.verdict
                    && reason.equals(position.reason);
        }

        @Override
        public int hashCode() {
            return walk.hashCode();
        }
    }

    /** A position, and the steps that led to it from the one before. */
    public record Reached(Position position, List<StepTaken> steps) {}

    /** What came of a branch's call, which the scenario has yet to hear. */
    public static final class Reply {
        private final Turn.Called called;

        private Reply(Turn.Called called) {
            this.called = called;
        }

        /** In a simulation, only a {@code wait_until} whose condition does not hold. */
        public boolean timedOut() {
            return called.ending().timedOut();
        }
    }

    private final Stage stage;
    private final Halt halt;
    private final Cancellation work;

    private final Map<Section, List<ScenarioStep>> sections = new EnumMap<>(Section.class);
    private final List<BookInMemory> books;

    /** Builds the providers. On a clock at a {@link Standstill}, it builds only those that the steps call. */
    public Turns(Resource.Scenario scenario, Conditions conditions, Halt halt) throws CannotRun {
        this.halt = halt;
        this.stage = new Stage(scenario, conditions);
        try {
            stage.start(halt, stage.simulated ? new CalledVerbs(scenario, stage.wiring)::use : _ -> true);
        } catch (StepFailure e) {
            throw new CannotRun(stage.message(e.getMessage()));
        }
        this.books = stage.instances.books();
        this.work = stage.work(halt);
        for (Section section : Section.values()) {
            sections.put(section, stage.stepsOf(section));
        }
    }

    private Walk enter(Section section, Scope scope, Trail trail) {
        return Walk.of(section, requireNonNull(sections.get(section)), scope, trail);
    }

    /** Runs up to the first choice. */
    public Reached start() {
        return advance(
                new Position(enter(Section.SETUP, Scope.of(Values.object()), Trail.EMPTY), Verdict.PASSED, ""), null);
    }

    /** Does for a branch's next call what should not count as the call being slow. */
    public void warmUp(Position at, int branch) {
        Walk walk = at.of(branch);
        if (stage.wiring.resolve(walk.step().verb()).orElse(null) instanceof Callee.OfProvider callee) {
            try {
                Call.await(work, () -> {
                    stage.instances.warmUp(callee);
                    stage.instances.enter(callee, requireNonNull(walk.track().connection()));
                    return callee;
                });
            } catch (StepFailure e) {
                // It was cancelled, and so the call will be.
            }
        }
    }

    /** Makes a waiting branch's call. The calls of different branches may overlap. */
    public Reply call(Position at, int branch) {
        Walk walk = at.of(branch);
        return new Reply(new Turn(stage, work, null).call(walk, argsOf(walk)));
    }

    private static JsonNode argsOf(Walk walk) {
        return ((Walk.AtCall) requireNonNull(walk.inside())).args();
    }

    /** A waiting branch's call, as it is shown while it is blocked. */
    public StepTaken blocked(Position at, int branch) {
        Walk walk = at.of(branch);
        return new StepNotes(stage).shown(walk, argsOf(walk), null, "");
    }

    /** Whether a waiting branch's call ends by itself, however long it is kept waiting. */
    public boolean hasDeadline(Position at, int branch) {
        Walk walk = at.of(branch);
        return work.hasDeadline()
                || walk.step().builtin() == Builtin.WAIT_UNTIL
                || Stream.of(walk.step(), requireNonNullElse(walk.track().caller(), walk.step()))
                        .anyMatch(step -> step.timeoutSeconds() > 0);
    }

    /** Runs up to the next choice. Once the work is cancelled, that is through teardown, and needs no reply. */
    public Reached advance(Position from, @Nullable Reply reply) {
        Turn turn = new Turn(stage, work, reply == null ? null : reply.called);

        Verdict verdict = from.verdict;
        String reason = from.reason;
        Walk walk = turn.advance(from.walk);
        while (walk.isOver() && walk.track().section() != Section.TEARDOWN) {
            Section section = walk.track().section();
            boolean failed = walk.first().failed();
            if (work.isCancelled()) {
                verdict = work.why().timedOut() ? Verdict.FAILED : Verdict.INCONCLUSIVE;
                reason = work.why().words();
            } else if (failed && verdict == Verdict.PASSED) {
                verdict = section.atFailure;
                reason = stage.message(walk.first().words());
            }
            Section next = work.isCancelled() || (failed && section.stopsOnFail()) ? Section.TEARDOWN : section.next();
            if (next == Section.TEARDOWN) {
                abandonTasks();
                turn.goOnUnder(halt.teardown());
            }
            walk = turn.advance(enter(next, walk.scope(), walk.trail()));
        }
        return new Reached(new Position(walk, verdict, reason), List.copyOf(turn.taken));
    }

    /** Ends with Stop, the scenario's timeout or a limit. */
    public Cancellation work() {
        return work;
    }

    public List<Ledger> ledgers() {
        return books.stream().map(BookInMemory::ledger).toList();
    }

    public void restore(List<Ledger> ledgers) {
        for (int i = 0; i < books.size(); i++) {
            books.get(i).restore(ledgers.get(i));
        }
    }

    private void abandonTasks() {
        stage.tasks.abandonAll(Sink.nowhere());
    }

    @Override
    public void close() {
        try (var _ = stage.instances;
                var _ = work) {
            abandonTasks();
        }
    }
}
