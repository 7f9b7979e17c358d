package dev.heddle.scenario.run;

import static java.util.Objects.requireNonNullElse;

import dev.heddle.journal.StepVerdict;
import dev.heddle.provider.Observation;
import dev.heddle.provider.Signature;
import dev.heddle.provider.builtin.Books;
import dev.heddle.scenario.Builtin;
import dev.heddle.scenario.Callee;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.source.Words;
import dev.heddle.tree.Branch;
import dev.heddle.value.Values;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What an exploration keeps of a step: how it is shown in an order, and its part in the outcome. */
record StepNotes(Stage stage) {
    private static final int MAX_SHOWN_LENGTH = 300;
    private static final Pattern BLANKS = Pattern.compile("\\s+");

    StepTaken taken(Walk walk, Turn.Called called) {
        Ending ending = called.ending();
        Row row = called.row();
        if (ending.verdict() != StepVerdict.PASS) {
            return shown(walk, row.args, ending.verdict(), ending.words());
        }
        String answer = walk.step().builtin() == Builtin.ASSERT ? "" : inShort(walk, row.seen, called.frame().last);
        StepTaken step = shown(walk, row.args, StepVerdict.PASS, answer);
        return callsABook(walk) && row.seen.value().hasNonNull("reason") ? step.refused() : step;
    }

    private boolean callsABook(Walk walk) {
        return stage.callee(walk.step()) instanceof Callee.OfProvider provided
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
        if (bound.isEmpty() || stage.callee(walk.step()).signature().trait() == Signature.Trait.MEASURES) {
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
    Trail noted(Walk walk, Trail trail, Ending ending, Map<String, JsonNode> bound) {
        return walk.track().caller() != null
                ? trail
                : trail.then(new StepResult(
                        walk.stepId(),
                        walk.track().shownBranch(),
                        stage.secrets.mask(walk.step().label()),
                        ending.verdict(),
                        captured(walk, bound)));
    }
}
