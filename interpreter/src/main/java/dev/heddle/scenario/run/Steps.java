package dev.heddle.scenario.run;

import dev.heddle.journal.Event;
import dev.heddle.journal.StepRef;
import dev.heddle.journal.StepVerdict;
import dev.heddle.process.Secrets;
import dev.heddle.provider.Observation;
import dev.heddle.provider.Observed;
import dev.heddle.provider.Signature.Effect;
import dev.heddle.provider.Signature.Kind;
import dev.heddle.scenario.Callee;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.scenario.Section;
import dev.heddle.source.Element;
import dev.heddle.time.Cancellation;
import dev.heddle.value.BadArgument;
import dev.heddle.value.Interpolation;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs one step, from its {@code when} to its verdict. */
final class Steps {
    private final Stage stage;
    private final Calls calls;
    private final Blocks blocks;

    Steps(Stage stage) {
        this.stage = stage;
        this.calls = new Calls(stage, this);
        this.blocks = new Blocks(stage, this);
    }

    StepRef ref(ScenarioStep step, Frame frame, String id, String parent, String lane) {
        return new StepRef(
                stage.scenario.name(),
                frame.section.word,
                frame.phase,
                id,
                parent,
                lane,
                step.verb(),
                stage.secrets.mask(step.text("desc")),
                step.written().span());
    }

    Ending run(ScenarioStep step, StepRef ref, Frame frame, Cancellation cancellation) {
        Row row = new Row(frame.caller == null ? ref : frame.caller.step);
        if (frame.caller != null) {
            Ending ending = attempt(step, frame, row, cancellation);
            frame.caller.faults.addAll(row.faults);
            frame.caller.heals.addAll(row.heals);
            frame.caller.task = row.task.isEmpty() ? frame.caller.task : row.task;
            frame.caller.gap = row.gap.isEmpty() ? frame.caller.gap : row.gap;
            return ending;
        }
        Instant start = stage.time.now();
        frame.sink.emit(new Event.StepStarted(start, ref));
        Ending ending = attempt(step, frame, row, cancellation);
        Secrets secrets = stage.secrets;
        Event.Seen seen = new Event.Seen(
                secrets.mask(row.args),
                secrets.mask(row.seen.value()),
                stage.output(row.seen.output()),
                secrets.mask(row.seen.meta()),
                secrets.mask(row.captured),
                secrets.mask(row.task),
                List.copyOf(row.heals));
        String words = stage.message(ending.words());
        frame.sink.emit(new Event.StepEnded(
                stage.time.now(),
                ref,
                start,
                ending.verdict(),
                ending.failed() ? words : "",
                ending.timedOut(),
                ending.verdict() == StepVerdict.SKIP ? words : "",
                secrets.mask(
                        step.isFinding() && step.lists().isEmpty() && ending.verdict() != StepVerdict.SKIP
                                ? step.text("finding")
                                : row.gap),
                seen));
        return ending;
    }

    private Ending attempt(ScenarioStep step, Frame frame, Row row, Cancellation cancellation) {
        Ending early = prepare(step, frame, row, cancellation);
        if (early != null) {
            return early;
        }
        Callee callee = stage.callee(step);
        return callee.isBlock()
                ? blocks.run(step, row.step, frame, stage.interpolation(frame, cancellation), cancellation)
                : call(step, callee, frame, row, cancellation);
    }

    /** Gives the ending of a step that is over before it calls anything. Otherwise the row has its arguments. */
    @Nullable
    Ending prepare(ScenarioStep step, Frame frame, Row row, Cancellation cancellation) {
        Interpolation interpolation = stage.interpolation(frame, cancellation);
        try {
            Element when = step.written().given("when");
            JsonNode condition = when == null ? Values.of(true) : interpolation.of(when);
            if (condition.isNull() || (condition.isBoolean() && !condition.asBoolean())) {
                return skipped(step, "`when` is " + Values.json(condition));
            }
            Callee callee = calls.resolve(step.verb());
            if (callee.isBlock()) {
                return null;
            }
            if (stage.dryRun && frame.caller == null && callee.kindOf(step) == Kind.ACTION) {
                return Ending.skip("dry run");
            }
            Element with = step.with();
            row.args = with == null ? Values.NULL : interpolation.of(with);
            return null;
        } catch (StepFailure e) {
            return step.skipsIfAbsent() ? skipped(step, e.getMessage()) : Ending.fail(e);
        }
    }

    Ending call(ScenarioStep step, Callee callee, Frame frame, Row row, Cancellation cancellation) {
        return conclude(
                step,
                callee,
                frame,
                row,
                cancellation,
                own -> calls.call(callee, Calls.bind(callee, row.args), frame, row, own));
    }

    /** Does a prepared step's work, binds what it saw, and judges it. */
    Ending conclude(
            ScenarioStep step, Callee callee, Frame frame, Row row, Cancellation cancellation, Tasks.Work work) {
        try (Cancellation own = step.timeoutSeconds() == 0
                ? cancellation.child()
                : cancellation.within(step.timeoutSeconds(), "the step", stage.time)) {
            row.seen = work.run(own);
            bind(step, frame, row, own);
        } catch (StepFailure e) {
            if (e instanceof Observed observed) {
                row.seen = observed.seen();
            }
            // Neither a mistake in the step nor being cut short from outside shows the known gap.
            if (!step.isFinding() || e instanceof BadArgument || cancellation.isCancelled()) {
                return Ending.fail(e);
            }
            recordFinding(step, frame, row, e.getMessage());
            row.gap = step.text("finding");
            return new Ending(StepVerdict.FINDING, "", Ending.fail(e).timedOut());
        }
        if (step.isFinding()) {
            recordFinding(step, frame, row, "");
            return Ending.fail("this known gap has closed; remove `finding` to make it a plain check");
        }
        if (frame.caller == null) {
            noteSuccess(step, callee, frame, row);
        }
        return row.gap.isEmpty() ? Ending.PASS : new Ending(StepVerdict.FINDING, "", false);
    }

    private static Ending skipped(ScenarioStep step, String otherwise) {
        return Ending.skip(step.text("skipReason").isEmpty() ? otherwise : step.text("skipReason"));
    }

    private void bind(ScenarioStep step, Frame frame, Row row, Cancellation cancellation) throws StepFailure {
        String read = step.text("read");
        Observation seen = read.isEmpty()
                ? row.seen
                : row.seen.withValue(
                        stage.read(stage.interpolation(frame, cancellation).text(read), row.seen, cancellation));
        frame.last = seen;
        if (!step.text("as").isEmpty()) {
            frame.bind(step.text("as"), seen.whole());
        }
        if (!step.captures().isEmpty()) {
            ObjectNode captured = Values.object();
            row.captured = captured;
            for (Element.Entry capture : step.captures()) {
                String program =
                        stage.interpolation(frame, cancellation).text(((Element.Scalar) capture.value()).text());
                JsonNode value = stage.read(program, seen, cancellation);
                captured.set(capture.name(), value);
                frame.bind(capture.name(), value);
            }
        }
    }

    private void noteSuccess(ScenarioStep step, Callee callee, Frame frame, Row row) {
        Effect effect = callee.effectOf(step);
        if (frame.section == Section.METHOD && effect != Effect.NONE) {
            boolean brief = !row.heals.isEmpty() && row.heals.containsAll(row.faults);
            frame.sink.emit(
                    new Event.FaultInjected(stage.time.now(), row.step, effect.word(), List.copyOf(row.faults), brief));
        }
        if ((frame.section == Section.RECOVERY || frame.section == Section.VERIFY)
                && callee.kindOf(step) == Kind.ASSERTION
                && row.gap.isEmpty()) {
            frame.held.add(row.step.label());
        }
    }

    /** No detail means that the gap has closed. */
    private void recordFinding(ScenarioStep step, Frame frame, Row row, String detail) {
        String id = FindingsLedger.idOf(step, stage.scenario.name(), frame.section);
        frame.sink.emit(new Event.FindingRecorded(
                stage.time.now(),
                row.step,
                id,
                stage.secrets.mask(step.text("finding")),
                stage.message(detail),
                detail.isEmpty()));
    }
}
