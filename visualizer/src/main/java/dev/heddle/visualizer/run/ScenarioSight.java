package dev.heddle.visualizer.run;

import dev.heddle.journal.Event;
import dev.heddle.journal.ScenarioRecord;
import dev.heddle.journal.StepRecord;
import dev.heddle.time.Timekeeper;
import dev.heddle.visualizer.chart.Range;
import java.time.Instant;
import java.util.Optional;

/**
 * A scenario's run at one moment, as its layouts need it. It knows no toolkit, so that reports can have one too.
 *
 * @param selectedId that of the chosen step, or empty
 * @param behind another run, to be laid under this one
 */
public record ScenarioSight(ScenarioRecord record, Instant now, String selectedId, Optional<ScenarioRecord> behind) {
    /** Since the scenario started. */
    public double seconds(Instant time) {
        return secondsInto(record, time);
    }

    static double secondsInto(ScenarioRecord record, Instant time) {
        return Timekeeper.millisBetween(record.started.time(), time) / 1000;
    }

    public Optional<StepRecord> selected() {
        return record.step(selectedId);
    }

    /** Until its task ends, for a step that started one. */
    public Range timesOf(StepRecord step) {
        Optional<Instant> end = step.startedTask()
                ? step.taskEnded().map(Event::time)
                : step.ended().map(Event::time);
        return Range.between(seconds(step.start), seconds(end.orElse(now)));
    }
}
