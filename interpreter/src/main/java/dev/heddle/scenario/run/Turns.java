package dev.heddle.scenario.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heddle.book.ledger.Ledger;
import dev.heddle.journal.Verdict;
import dev.heddle.provider.Call;
import dev.heddle.provider.builtin.BookInMemory;
import dev.heddle.provider.builtin.Books;
import dev.heddle.scenario.Builtin;
import dev.heddle.scenario.Callee;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.scenario.Section;
import dev.heddle.scenario.Setting;
import dev.heddle.scenario.Wiring;
import dev.heddle.source.Element;
import dev.heddle.time.Cancellation;
import dev.heddle.time.Halt;
import dev.heddle.time.Standstill;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A scenario whose branches make a call only when they are given a turn. What a step does is as in a plain run. */
public final class Turns implements AutoCloseable {
    private record Part(Walk.Track track, Verdict atFailure) {}

    /** Where the scenario has got to. Equal positions with equal ledgers have the same future. */
    public static final class Position {
        private final Walk walk;
        private final int part;
        private final Verdict verdict;
        private final String reason;

        private Position(Walk walk, int part, Verdict verdict, String reason) {
            this.walk = walk;
            this.part = part;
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
    private final Steps steps;
    private final Halt halt;
    private final Cancellation work;
    private final List<Part> parts = new ArrayList<>();
    private final List<BookInMemory> books;

    /** Builds the providers. On a clock at a {@link Standstill}, it builds only those that the steps call. */
    public Turns(Resource.Scenario scenario, Conditions conditions, Halt halt) throws CannotRun {
        Setting setting = conditions.setting();
        this.halt = halt;
        this.stage = new Stage(
                scenario.name(), new Wiring(setting, scenario.providers()), setting.vars(scenario.vars()), conditions);
        this.steps = new Steps(stage);
        Set<String> called = verbs(scenario, stage.wiring)
                .map(verb -> verb.replaceFirst("\\..*", ""))
                .collect(Collectors.toSet());
        try {
            stage.instances.start(
                    stage.wiring,
                    stage.interpolation(Frame.first(new Sink(_ -> {})), halt.work()),
                    name -> !stage.simulated || called.contains(name));
        } catch (StepFailure e) {
            stage.instances.close();
            throw new CannotRun(stage.message(e.getMessage()));
        }
        this.books = stage.instances.books();
        this.work = scenario.timeoutSeconds() > 0
                ? halt.work().within(scenario.timeoutSeconds(), "the scenario", stage.time)
                : halt.work().child();
        add(Section.SETUP, scenario.steps(Section.SETUP), Verdict.ERRORED);
        add(Section.STEADY_STATE, scenario.steps(Section.STEADY_STATE), Verdict.INCONCLUSIVE);
        add(Section.METHOD, scenario.steps(Section.METHOD), Verdict.FAILED);
        add(Section.RECOVERY, scenario.steps(Section.RECOVERY), Verdict.FAILED);
        add(Section.VERIFY, scenario.steps(Section.VERIFY), Verdict.FAILED);
        add(Section.TEARDOWN, ScenarioRun.teardownSteps(scenario, stage.wiring), Verdict.PASSED);
    }

    private void add(Section section, List<ScenarioStep> list, Verdict atFailure) {
        boolean stopOnFail = section.compareTo(Section.METHOD) <= 0;
        parts.add(new Part(
                new Walk.Track(section.word, list, section, section.word + ", ", stopOnFail, null, 0, null),
                atFailure));
    }

    /** Whether all that it does is in memory. Tasks and samples need time to pass, so they are not. */
    public static boolean canSimulate(Resource.Scenario scenario, Setting setting) {
        Wiring wiring = new Wiring(setting, scenario.providers());
        return wiring.problems().isEmpty()
                && verbs(scenario, wiring)
                        .allMatch(verb -> !verb.contains("${")
                                && switch (wiring.resolve(verb).orElse(null)) {
                                    case null -> true;
                                    case Callee.OfComposed _ -> true;
                                    case Callee.OfProvider provided ->
                                        provided.type().equals(Books.TYPE)
                                                && !requireNonNull(
                                                                wiring.natives().get(provided.instance()))
                                                        .config()
                                                        .containsKey(Books.URL);
                                    case Callee.OfBuiltin(Builtin builtin) ->
                                        builtin != Builtin.BACKGROUND && builtin != Builtin.SAMPLE;
                                });
    }

    /** Whether it has a {@code parallel} block, even within a composed verb. */
    public static boolean hasBranches(Resource.Scenario scenario, Setting setting) {
        return verbs(scenario, new Wiring(setting, scenario.providers()))
                .anyMatch(Builtin.PARALLEL.signature.name()::equals);
    }

    private static Stream<String> verbs(Resource.Scenario scenario, Wiring wiring) {
        return Stream.concat(scenario.allSteps(), ScenarioRun.teardownSteps(scenario, wiring).stream())
                .flatMap(step -> verbs(step.verb(), step.with(), wiring));
    }

    /** A verb with all that it calls. One that is only known once it is filled in is given as <code>${</code>. */
    private static Stream<String> verbs(String run, @Nullable Element with, Wiring wiring) {
        // Only without problems are composed verbs sure not to recurse.
        Callee callee = wiring.problems().isEmpty() ? wiring.resolve(run).orElse(null) : null;
        Stream<String> inner = Stream.empty();
        if (callee instanceof Callee.OfComposed composed) {
            inner = ScenarioStep.flattened(composed.verb().body())
                    .flatMap(step -> verbs(step.verb(), step.with(), wiring));
        } else if (Builtin.named(run) == Builtin.WAIT_UNTIL) {
            inner = with instanceof Element.Mapping named && named.get("probe") instanceof Element.Mapping probe
                    ? verbs(probe.text("run"), probe.given("with"), wiring)
                    : Stream.of("${");
        }
        return Stream.concat(Stream.of(run), inner);
    }

    /** Runs up to the first choice. */
    public Reached start() {
        return advance(
                new Position(
                        Walk.of(parts.getFirst().track(), Scope.of(Values.object()), Trail.EMPTY),
                        0,
                        Verdict.PASSED,
                        ""),
                null);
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
        return new Reply(new Turn(stage, steps, work, null).call(walk, argsOf(walk)));
    }

    private static JsonNode argsOf(Walk walk) {
        return ((Walk.AtCall) requireNonNull(walk.inside())).args();
    }

    /** A waiting branch's call, as it is shown while it is blocked. */
    public StepTaken blocked(Position at, int branch) {
        Walk walk = at.of(branch);
        return new Turn(stage, steps, work, null).shown(walk, argsOf(walk), null, "");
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
        Turn turn = new Turn(stage, steps, work, reply == null ? null : reply.called);
        int teardown = parts.size() - 1;
        int part = from.part;
        Verdict verdict = from.verdict;
        String reason = from.reason;
        Walk walk = turn.advance(from.walk);
        while (walk.isOver() && part < teardown) {
            boolean failed = walk.first().failed();
            if (work.isCancelled()) {
                verdict = work.why().timedOut() ? Verdict.FAILED : Verdict.INCONCLUSIVE;
                reason = work.why().words();
            } else if (failed && verdict == Verdict.PASSED) {
                verdict = parts.get(part).atFailure();
                reason = stage.message(walk.first().words());
            }
            part = work.isCancelled() || (failed && walk.track().stopOnFail()) ? teardown : part + 1;
            if (part == teardown) {
                abandonTasks();
                turn.goOnUnder(halt.teardown());
            }
            walk = turn.advance(Walk.of(parts.get(part).track(), walk.scope(), walk.trail()));
        }
        return new Reached(new Position(walk, part, verdict, reason), List.copyOf(turn.taken));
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
        stage.tasks.abandonAll(new Sink(_ -> {}));
    }

    @Override
    public void close() {
        try (var _ = stage.instances;
                var _ = work) {
            abandonTasks();
        }
    }
}
