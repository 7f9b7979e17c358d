package dev.heddle.scenario.run;

import static java.util.Objects.requireNonNullElse;

import dev.heddle.journal.StepVerdict;
import dev.heddle.provider.Args;
import dev.heddle.provider.Observation;
import dev.heddle.provider.Signature;
import dev.heddle.provider.builtin.Books;
import dev.heddle.scenario.Builtin;
import dev.heddle.scenario.Callee;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.scenario.Section;
import dev.heddle.source.Words;
import dev.heddle.time.Cancellation;
import dev.heddle.tree.Branch;
import dev.heddle.value.BadArgument;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Carries a scenario from one move to the next: hands a branch its call's result, and runs all that needs no turn. */
final class Turn {
    private static final int MAX_STEPS = 100_000;
    private static final int MAX_SHOWN_LENGTH = 300;

    private static final Pattern BLANKS = Pattern.compile("\\s+");

    final List<StepTaken> taken = new ArrayList<>();

    private final Stage stage;
    private final Steps steps;
    private @Nullable Called result;
    private Cancellation cancellation;

    /** What came of a step. */
    record Called(int branch, Ending ending, Row row, Frame frame) {}

    Turn(Stage stage, Steps steps, Cancellation cancellation, @Nullable Called result) {
        this.stage = stage;
        this.steps = steps;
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
        Row row = new Row(steps.ref(walk.step(), frame, walk.stepId(), "", ""));
        row.args = args;
        return row;
    }

    private Callee calleeOf(Walk walk) {
        return stage.wiring.resolve(walk.step().verb()).orElseThrow();
    }

    private Walk begin(Walk walk) {
        ScenarioStep step = walk.step();
        Frame frame = frameOf(walk);
        Row row = rowOf(walk, frame, Values.NULL);
        Ending early = steps.prepare(step, frame, row, cancellation);
        if (early != null) {
            return finish(walk, new Called(walk.track().branch(), early, row, frame));
        }
        try {
            return switch (calleeOf(walk)) {
                case Callee.OfBuiltin(Builtin builtin) when builtin.isBlock() -> block(walk, frame);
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
                    walk.track().branch(), steps.call(walk.step(), calleeOf(walk), frame, row, own), row, frame);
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
        Row row = called.row();
        boolean passed = ending.verdict() == StepVerdict.PASS;
        Observation seen = called.frame().last;
        String answer =
                !passed ? ending.words() : walk.step().builtin() == Builtin.ASSERT ? "" : inShort(walk, row.seen, seen);
        StepTaken step = shown(walk, row.args, ending.verdict(), answer);
        taken.add(passed && callsABook(walk) && row.seen.value().hasNonNull("reason") ? step.refused() : step);
        boolean inBody = walk.track().caller() != null;
        Map<String, JsonNode> bound = called.frame().bound();
        Scope scope = walk.scope()
                .after(
                        bound,
                        inBody && passed ? seen : walk.scope().last(),
                        inBody && ending.verdict() == StepVerdict.FINDING);
        return walk.past(ending, scope, noted(walk, walk.trail(), ending, captured(walk, bound)));
    }

    private boolean callsABook(Walk walk) {
        return calleeOf(walk) instanceof Callee.OfProvider provided
                && provided.type().equals(Books.TYPE);
    }

    /** A book's own words are shorter than its value. */
    private String inShort(Walk walk, Observation raw, Observation read) {
        return callsABook(walk) && raw.equals(read) && !raw.output().isEmpty()
                ? raw.output()
                : Values.text(read.value());
    }

    StepTaken shown(Walk walk, JsonNode args, @Nullable StepVerdict verdict, String answer) {
        Walk.Track track = walk.track();
        return new StepTaken(
                track.shownBranch(),
                track.section(),
                cut(walk.step().label()),
                cut(plainly(stage.secrets.mask(args))),
                verdict,
                verdict == null ? Branch.Tone.FLAGGED : verdict.tone(),
                cut(answer),
                requireNonNullElse(track.caller(), walk.step()).written().span());
    }

    /** Without JSON's quotes, which leave little room on a line for the values. */
    private static String plainly(JsonNode args) {
        return !args.isObject()
                ? Values.text(args)
                : args.properties().stream()
                        .map(arg -> arg.getKey() + ": "
                                + (arg.getValue().isObject()
                                        ? "{" + plainly(arg.getValue()) + "}"
                                        : plainly(arg.getValue())))
                        .collect(Collectors.joining(", "));
    }

    private String cut(String text) {
        return Words.shortened(
                Words.printable(BLANKS.matcher(stage.message(text).strip()).replaceAll(" ")), MAX_SHOWN_LENGTH);
    }

    private JsonNode captured(Walk walk, Map<String, JsonNode> bound) {
        ObjectNode captured = Values.object();
        ScenarioStep step = walk.step();
        if (bound.isEmpty() || calleeOf(walk).signature().trait() == Signature.Trait.MEASURES) {
            return captured;
        }
        bound.forEach((name, value) ->
                captured.set(name, name.equals(step.text("as")) && value.has("value") ? value.get("value") : value));
        if (step.text("read").contains("durationMs")) {
            captured.removeAll();
        }
        step.captures().stream()
                .filter(capture -> Values.text(Values.of(capture.value())).contains("durationMs"))
                .forEach(capture -> captured.remove(capture.name()));
        return stage.secrets.mask(captured);
    }

    /** A composed verb is one step of the outcome, whatever its body does. */
    private Trail noted(Walk walk, Trail trail, Ending ending, JsonNode captured) {
        return walk.track().caller() != null
                ? trail
                : trail.then(new StepResult(
                        walk.stepId(),
                        walk.track().shownBranch(),
                        stage.secrets.mask(walk.step().label()),
                        ending.verdict(),
                        captured));
    }

    private Walk block(Walk walk, Frame frame) throws StepFailure {
        ScenarioStep block = walk.step();
        Args args = Blocks.settings(block, stage.interpolation(frame, cancellation));
        if (block.lists().isEmpty() || block.lists().stream().anyMatch(List::isEmpty)) {
            throw new BadArgument("the block has an empty list of steps");
        }
        if (block.builtin() == Builtin.REPEAT) {
            return walk.within(new Walk.Repeating(
                    1,
                    Blocks.times(args),
                    Ending.PASS,
                    pass(walk, 1, args.flag("stopOnFail", true), walk.scope(), walk.trail())));
        }
        Walk.Track outer = walk.track();
        List<Walk> branches = new ArrayList<>();
        int number = outer.branch();
        for (List<ScenarioStep> list : block.lists()) {
            String lane = "branch " + (branches.size() + 1);
            String id = walk.stepId() + "/" + lane;
            branches.add(Walk.of(
                    new Walk.Track(id, list, outer.section(), lane + ", ", true, id, number, outer.caller()),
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
        Ending ending = branches.stream()
                .map(Walk::first)
                .filter(Ending::failed)
                .findFirst()
                .orElse(Ending.PASS);
        return walk.past(ending, scope, noted(walk, trail, ending, Values.object()));
    }

    private static Walk pass(Walk walk, long pass, boolean stopOnFail, Scope scope, Trail trail) {
        Walk.Track outer = walk.track();
        return Walk.of(
                new Walk.Track(
                        walk.stepId() + "/pass " + pass,
                        walk.step().lists().getFirst(),
                        outer.section(),
                        "pass " + pass + ", ",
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
            first = first.failed() ? first : body.first();
            boolean stopOnFail = body.track().stopOnFail();
            if (pass == from.times() || (first.failed() && (stopOnFail || cancellation.isCancelled()))) {
                return walk.past(first, body.scope(), noted(walk, body.trail(), first, Values.object()));
            }
            body = advance(pass(walk, ++pass, stopOnFail, body.scope(), body.trail()));
        }
        return walk.within(new Walk.Repeating(pass, from.times(), first, body));
    }

    private static Walk body(Walk walk, Callee.OfComposed callee, JsonNode with) throws StepFailure {
        Args args = Calls.bind(callee, with);
        ObjectNode params = Values.object();
        callee.signature().argNames().forEach(name -> params.set(name, args.value(name)));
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
        Ending ending = steps.conclude(walk.step(), calleeOf(walk), frame, row, cancellation, _ -> {
            if (body.first().failed()) {
                throw new StepFailure(body.first().words());
            }
            return body.scope().last();
        });
        return finish(walk, new Called(walk.track().branch(), ending, row, frame));
    }
}
