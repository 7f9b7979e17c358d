package dev.heddle.journal;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** All that the events so far say of one execution of a step. */
public final class StepRecord {
    public final StepRef step;
    public final Instant start;

    final List<Event.SampleTaken> samples = new ArrayList<>();

    Event.@Nullable StepEnded ended;
    Event.@Nullable TaskEnded taskEnded;
    Event.@Nullable FindingRecorded finding;

    StepRecord(StepRef step, Instant start) {
        this.step = step;
        this.start = start;
    }

    /** Empty while it runs. */
    public Optional<Event.StepEnded> ended() {
        return Optional.ofNullable(ended);
    }

    public Optional<Event.TaskEnded> taskEnded() {
        return Optional.ofNullable(taskEnded);
    }

    public Optional<Event.FindingRecorded> finding() {
        return Optional.ofNullable(finding);
    }

    public boolean startedTask() {
        return ended != null && !ended.seen().task().isEmpty();
    }

    /** In the order in which the calls ended. */
    public List<Event.SampleTaken> samples() {
        return Collections.unmodifiableList(samples);
    }
}
