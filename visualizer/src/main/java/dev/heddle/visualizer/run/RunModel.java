package dev.heddle.visualizer.run;

import dev.heddle.journal.Event;
import dev.heddle.journal.RunRecord;
import dev.heddle.journal.ScenarioRecord;
import dev.heddle.journal.StepRecord;
import dev.heddle.journal.StepVerdict;
import dev.heddle.time.Timekeeper;
import dev.heddle.visualizer.chart.Range;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** One scenario's run as the user sees it, live or finished. It belongs to the UI thread. */
public final class RunModel {
    private final RunRecord live = new RunRecord();
    private final List<Event> journal = new ArrayList<>();
    private final Optional<ScenarioRecord> previous;
    private final boolean dryRun;
    private final ReadOnlyIntegerWrapper revision = new ReadOnlyIntegerWrapper();
    private final StringProperty selected = new SimpleStringProperty("");
    private final ObjectProperty<Optional<Range>> marked = new SimpleObjectProperty<>(Optional.empty());
    private final BooleanProperty overlaid = new SimpleBooleanProperty();
    private Instant now;

    /** The previous run of the same scenario can be laid under this one. */
    public RunModel(Event.ScenarioStarted started, Optional<ScenarioRecord> previous, boolean dryRun) {
        this.previous = previous;
        this.dryRun = dryRun;
        this.now = started.time();
        live.accept(started);
    }

    public void happened(Event event) {
        live.accept(event);
    }

    public void journalled(Event event) {
        journal.add(event);
    }

    /** Tells the views of all that has come since the last call. A run that has just failed shows why. */
    public void publish(Instant time) {
        now = record().finished().map(Event::time).orElse(time.isAfter(record().latest()) ? time : record().latest());
        revision.set(revision.get() + 1);
        if (selected.get().isEmpty()
                && record().finished().filter(end -> !end.stopped()).isPresent()) {
            record().rows().stream()
                    .filter(row -> row.verdict() == StepVerdict.FAIL)
                    .findFirst()
                    .ifPresent(row -> selected.set(row.step().id()));
        }
    }

    public ReadOnlyIntegerProperty revisionProperty() {
        return revision.getReadOnlyProperty();
    }

    public ScenarioRecord record() {
        return live.scenarios().getFirst();
    }

    public boolean isDryRun() {
        return dryRun;
    }

    public Instant now() {
        return now;
    }

    /** Since the scenario started. */
    public double seconds(Instant time) {
        return secondsInto(record(), time);
    }

    static double secondsInto(ScenarioRecord record, Instant time) {
        return Timekeeper.millisBetween(record.started.time(), time) / 1000;
    }

    /** The id of the chosen step, or empty. */
    public StringProperty selectedProperty() {
        return selected;
    }

    public Optional<StepRecord> selected() {
        return record().step(selected.get());
    }

    /** Chooses the innermost step written at a place; of several executions, the chosen one stays, or else the last. */
    public void selectWrittenAt(int offset) {
        record().steps().stream()
                .filter(step -> step.step.span().touches(offset))
                .reduce((best, step) ->
                        step.step.span().start() >= best.step.span().start() ? step : best)
                .filter(step -> selected()
                        .filter(chosen -> chosen.step.span().equals(step.step.span()))
                        .isEmpty())
                .ifPresent(step -> selected.set(step.step.id()));
    }

    /** The stretch of time that the journal is narrowed to. */
    public ObjectProperty<Optional<Range>> markedProperty() {
        return marked;
    }

    public BooleanProperty overlaidProperty() {
        return overlaid;
    }

    /** Empty unless it measured something. */
    public Optional<ScenarioRecord> previous() {
        return previous.filter(earlier ->
                earlier.steps().stream().anyMatch(step -> !step.samples().isEmpty()));
    }

    /** Until its task ends, for a step that started one. */
    public Range timesOf(StepRecord step) {
        Optional<Instant> end = step.startedTask()
                ? step.taskEnded().map(Event::time)
                : step.ended().map(Event::time);
        return Range.between(seconds(step.start), seconds(end.orElse(now)));
    }

    /** Samples would drown the rest, so they are listed only within a marked stretch. */
    public List<Event> journal() {
        Optional<Range> range = marked.get();
        return journal.stream()
                .filter(event -> range.map(times -> times.contains(seconds(timeOf(event))))
                        .orElse(!(event instanceof Event.SampleTaken)))
                .toList();
    }

    /** A sample stands where the chart has it. */
    public static Instant timeOf(Event event) {
        return event instanceof Event.SampleTaken sample ? sample.at() : event.time();
    }
}
