package dev.heddle.scenario.run;

import static java.util.Objects.requireNonNullElse;

import dev.heddle.journal.StepVerdict;
import dev.heddle.scenario.Builtin;
import dev.heddle.scenario.Callee;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.scenario.Section;
import dev.heddle.time.Cancellation;
import dev.heddle.value.BadArgument;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Carries a scenario from one move to the next: hands a branch its call's result, and runs all that needs no turn. */
final class Turn {
    private static final int MAX_STEPS = 100_000;

    final List<StepTaken> taken = new ArrayList<>();

    private final Stage stage;
    private final StepNotes notes;
    private @Nullable Called result;
    private Cancellation cancellation;

    /** What came of a step. */
    record Called(int branch, Ending ending, Row row, Frame frame) {}

    Turn(Stage stage, Cancellation cancellation, @Nullable Called result) {
        this.stage = stage;
        this.notes = new StepNotes(stage);
        this.cancellation = cancellation;
        this.result = result;
    }

    void goOnUnder(Cancellation other) {
        cancellation = other;
    }

    /** Until it is over, or all within it wait for a turn. */
    Walk advance(Walk from) {
        Walk walk = from;
        while (!walk.isOver()) {
            if (taken.size() >= MAX_STEPS && walk.track().section() != Section.TEARDOWN) {
                cancellation.cancel(new Cancellation.Why(
                        "more than the limit of " + MAX_STEPS + " steps ran between two moves", false));
            }
            Walk.Inside inside = walk.inside();
            walk = switch (inside) {
                case null -> cancellation.isCancelled() ? walk.cutShort(Ending.fail(cancellation.why())) : begin(walk);
                case Walk.AtCall _ -> answer(walk);
                case Walk.Forked forked -> join(walk, forked);
                case Walk.Repeating repeating -> repeat(walk, repeating);
                case Walk.Composing composing -> compose(walk, composing);
            };
            if (inside != null && walk.inside() != null) {
                break;
            }
        }
        return walk;
    }

    private static Frame frameOf(Walk walk) {
        return Frame.of(walk.track().section(), walk.track().connection(), walk.scope());
    }

    private Row rowOf(Walk walk, Frame frame, JsonNode args) {
        Row row = new Row(stage.steps.ref(walk.step(), frame, walk.stepId(), "", ""));
        row.args = args;
        return row;
    }

    private Walk begin(Walk walk) {
        ScenarioStep step = walk.step();
        Frame frame = frameOf(walk);
        Row row = rowOf(walk, frame, Values.NULL);
        Ending early = stage.steps.prepare(step, frame, row, cancellation);
        if (early != null) {
            return finish(walk, new Called(walk.track().branch(), early, row, frame));
        }
        try {
            return switch (stage.callee(walk.step())) {
                case Callee callee when callee.isBlock() -> block(walk, frame);
                case Callee.OfComposed composed -> body(walk, composed, row.args);
                case Callee callee
                when walk.track().takesTurns() && isMove(callee) -> walk.within(new Walk.AtCall(row.args));
                default -> finish(walk, call(walk, row.args));
            };
        } catch (StepFailure e) {
            return finish(walk, new Called(walk.track().branch(), Ending.fail(e), row, frame));
        }
    }

    private static boolean isMove(Callee callee) {
        return !(callee instanceof Callee.OfBuiltin(Builtin builtin)
                && (builtin == Builtin.ASSERT || builtin == Builtin.SLEEP));
    }

    /** Changes nothing here, so any thread may call it. */
    Called call(Walk walk, JsonNode args) {
        Frame frame = frameOf(walk);
        Row row = rowOf(walk, frame, args);
        ScenarioStep caller = walk.track().caller();
        // Time spent waiting for a turn must not count, so a composed verb's timeout is for each of its calls.
        try (Cancellation own = caller == null || caller.timeoutSeconds() == 0
                ? cancellation.child()
                : cancellation.within(caller.timeoutSeconds(), "the step", stage.time)) {
            return new Called(
                    walk.track().branch(),
                    stage.steps.call(walk.step(), stage.callee(walk.step()), frame, row, own),
                    row,
                    frame);
        }
    }

    private Walk answer(Walk walk) {
        Called own = result;
        if (own == null || own.branch() != walk.track().branch()) {
            return cancellation.isCancelled() ? walk.cutShort(Ending.fail(cancellation.why())) : walk;
        }
        result = null;
        return finish(walk, own);
    }

    private Walk finish(Walk walk, Called called) {
        Ending ending = called.ending();
        taken.add(notes.taken(walk, called));
        boolean inBody = walk.track().caller() != null;
        Map<String, JsonNode> bound = called.frame().bound();
        Scope scope = walk.scope()
                .after(
                        bound,
                        inBody && ending.verdict() == StepVerdict.PASS
                                ? called.frame().last
                                : walk.scope().last(),
                        inBody && ending.verdict() == StepVerdict.FINDING);
        return walk.past(ending, scope, notes.noted(walk, walk.trail(), ending, bound));
    }

    private Walk block(Walk walk, Frame frame) throws StepFailure {
        Block block = Block.of(walk.step(), stage.interpolation(frame, cancellation));
        if (!block.isParallel()) {
            return walk.within(new Walk.Repeating(
                    1, block.times(), Ending.PASS, pass(walk, 1, block.stopOnFail(), walk.scope(), walk.trail())));
        }
        if (block.lists().size() > Block.MAX_LIVE_BRANCHES) {
            throw new BadArgument(Block.tooWide(Block.MAX_LIVE_BRANCHES).words());
        }
        Walk.Track outer = walk.track();
        List<Walk> branches = new ArrayList<>();
        int number = outer.branch();
        for (List<ScenarioStep> list : block.lists()) {
            String lane = Block.branch(branches.size());
            String id = walk.stepId() + "/" + lane;
            branches.add(Walk.of(
                    new Walk.Track(id, list, outer.section(), lane, true, id, number, outer.caller()),
                    walk.scope().branch(),
                    Trail.EMPTY));
            number += width(list);
        }
        return walk.within(new Walk.Forked(branches));
    }

    /** The most branches that the steps can have at once. */
    private int width(List<ScenarioStep> list) {
        return list.stream()
                .mapToInt(step -> stage.wiring.resolve(step.verb()).orElse(null) instanceof Callee.OfComposed composed
                        ? width(composed.verb().body())
                        : Math.max(
                                1, step.lists().stream().mapToInt(this::width).sum()))
                .max()
                .orElse(1);
    }

    private Walk join(Walk walk, Walk.Forked forked) {
        List<Walk> branches = new ArrayList<>();
        for (Walk before : forked.branches()) {
            Walk branch = advance(before);
            if (branch.isOver() && !before.isOver()) {
                stage.instances.leave(branch.track().id());
            }
            branches.add(branch);
        }
        if (!branches.stream().allMatch(Walk::isOver)) {
            return walk.within(new Walk.Forked(branches));
        }
        Scope scope = walk.scope();
        Trail trail = walk.trail();
        for (Walk branch : branches) {
            scope = scope.joined(branch.scope());
            trail = trail.then(branch.trail());
        }
        Ending ending = branches.stream().map(Walk::first).reduce(Ending.PASS, Ending::or);
        return walk.past(ending, scope, notes.noted(walk, trail, ending, Map.of()));
    }

    private static Walk pass(Walk walk, long pass, boolean stopOnFail, Scope scope, Trail trail) {
        Walk.Track outer = walk.track();
        return Walk.of(
                new Walk.Track(
                        walk.stepId() + "/" + Block.pass(pass),
                        walk.step().lists().getFirst(),
                        outer.section(),
                        Block.pass(pass),
                        stopOnFail,
                        outer.connection(),
                        outer.branch(),
                        outer.caller()),
                scope,
                trail);
    }

    private Walk repeat(Walk walk, Walk.Repeating from) {
        Ending first = from.first();
        Walk body = advance(from.body());
        long pass = from.pass();
        while (body.isOver()) {
            first = first.or(body.first());
            boolean stopOnFail = body.track().stopOnFail();
            if (pass == from.times() || (first.failed() && (stopOnFail || cancellation.isCancelled()))) {
                return walk.past(first, body.scope(), notes.noted(walk, body.trail(), first, Map.of()));
            }
            body = advance(pass(walk, ++pass, stopOnFail, body.scope(), body.trail()));
        }
        return walk.within(new Walk.Repeating(pass, from.times(), first, body));
    }

    private static Walk body(Walk walk, Callee.OfComposed callee, JsonNode with) throws StepFailure {
        JsonNode params = Calls.params(callee, Calls.bind(callee, with));
        Walk.Track outer = walk.track();
        Walk.Track track = new Walk.Track(
                walk.stepId(),
                callee.verb().body(),
                outer.section(),
                "",
                true,
                outer.connection(),
                outer.branch(),
                requireNonNullElse(outer.caller(), walk.step()));
        return walk.within(new Walk.Composing(with, Walk.of(track, Scope.of(params), Trail.EMPTY)));
    }

    private Walk compose(Walk walk, Walk.Composing composing) {
        Walk body = advance(composing.body());
        if (!body.isOver()) {
            return walk.within(new Walk.Composing(composing.args(), body));
        }
        Frame frame = frameOf(walk);
        Row row = rowOf(walk, frame, composing.args());
        row.gap = body.scope().gap() ? "in its body" : "";
        Ending ending = stage.steps.conclude(walk.step(), stage.callee(walk.step()), frame, row, cancellation, _ -> {
            if (body.first().failed()) {
                throw new StepFailure(body.first().words());
            }
            return body.scope().last();
        });
        return finish(walk, new Called(walk.track().branch(), ending, row, frame));
    }
}
