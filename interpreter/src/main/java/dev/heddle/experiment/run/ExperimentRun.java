package dev.heddle.experiment.run;

import static java.util.Objects.requireNonNullElse;

import dev.heddle.experiment.Experiment;
import dev.heddle.experiment.Experiment.Activity;
import dev.heddle.experiment.Means;
import dev.heddle.experiment.Tolerance;
import dev.heddle.experiment.journal.ExperimentEvent;
import dev.heddle.experiment.journal.ExperimentRecord;
import dev.heddle.experiment.journal.Journal;
import dev.heddle.experiment.journal.Journal.Status;
import dev.heddle.experiment.journal.Phase;
import dev.heddle.process.Secrets;
import dev.heddle.source.Records;
import dev.heddle.source.Words;
import dev.heddle.telemetry.Trace;
import dev.heddle.telemetry.Traces;
import dev.heddle.time.Cancellation;
import dev.heddle.time.Halt;
import dev.heddle.time.Timekeeper;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One run of an experiment, from its first control to its last. */
public final class ExperimentRun {
    private final Experiment experiment;
    private final World world;
    private final RunOptions options;
    private final Halt halt;
    private final Timekeeper time;
    private final Conductor conductor;
    private final ExperimentRecord record;
    private final Trace trace;
    private List<Activity> probes;
    private World.@Nullable Traffic traffic;
    private @Nullable Trace loadSpan;
    private boolean loadFailed;
    private int peak;

    /** The listener hears each event once, and never from two threads at once. */
    public ExperimentRun(
            Experiment experiment,
            Secrets secrets,
            World world,
            RunOptions options,
            Timekeeper time,
            Traces traces,
            Halt halt,
            Consumer<ExperimentEvent> listener) {
        this.experiment = experiment;
        this.world = world;
        this.options = options;
        this.halt = halt;
        this.time = time;
        this.probes = experiment.probes();
        Experiment.Baseline baseline = wantedBaseline();
        var plan = new ExperimentEvent.Plan(
                probes.stream().map(probe -> watched(probe, secrets)).toList(),
                baseline == null ? 0 : baseline.durationS(),
                baseline == null ? 0 : baseline.warmupS(),
                experiment.method().size(),
                experiment.rollbacks().size(),
                options.recoveryTimeoutS());

        ExperimentRecord own = new ExperimentRecord(new ExperimentEvent.Started(
                Journal.nanos(time.now()),
                UUID.randomUUID().toString(),
                experiment.title(),
                experiment.hypothesis(),
                plan,
                experiment.estimate(),
                experiment.regulatory()));
        this.record = own;
        this.conductor = new Conductor(experiment, world, secrets, time, halt, event -> {
            own.accept(event);
            listener.accept(event);
        });
        this.trace = traces.start("resilience.experiment", time.now())
                .with("resilience.experiment.title", experiment.title())
                .with("resilience.experiment.id", own.started.id());
        listener.accept(own.started);
    }

    private static ExperimentEvent.Watched watched(Activity probe, Secrets secrets) {
        String words = secrets.mask(probe.tolerance().map(Tolerance::words).orElse(""));
        String unit = probe.means() instanceof Means.Request request
                        && request.output().equals("latency_ms")
                ? "ms"
                : "";
        return switch (probe.tolerance().orElse(null)) {
            case Tolerance.Between(double from, double to) ->
                new ExperimentEvent.Watched(probe.name(), words, from, to, true, unit);
            case Tolerance.Exact(JsonNode value)
            when value.isNumber() ->
                new ExperimentEvent.Watched(probe.name(), words, value.doubleValue(), value.doubleValue(), false, unit);
            case null, default -> new ExperimentEvent.Watched(probe.name(), words, null, null, false, unit);
        };
    }

    private Experiment.@Nullable Baseline wantedBaseline() {
        return options.baselineMode() == RunOptions.BaselineMode.SKIP
                        || experiment.probes().isEmpty()
                ? null
                : experiment.baseline();
    }

    /** Runs the rollbacks alone, for a fault that an earlier run may have left. */
    public static void rollBack(
            Experiment experiment,
            Secrets secrets,
            World world,
            Timekeeper time,
            Halt halt,
            Consumer<ExperimentEvent> listener) {
        rollBack(
                experiment,
                new Conductor(experiment, world, secrets, time, halt, listener),
                Traces.NONE.start("", time.now()),
                halt.work());
    }

    public ExperimentRecord run() {
        boolean whole = options.baselineMode() != RunOptions.BaselineMode.ONLY;
        conductor.fire("before_experiment");
        if (whole && isGoing()) {
            Optional.ofNullable(experiment.load()).ifPresent(this::startLoad);
        }
        Optional.ofNullable(wantedBaseline()).filter(_ -> isGoing()).ifPresent(this::takeBaseline);
        if (isGoing() && !check(Phase.BEFORE)) {
            conductor.abandon(
                    "the system was not healthy to begin with: " + firstFailure(record.results(Phase.BEFORE)));
        }
        if (whole && isGoing()) {
            inject();
        }
        if (traffic != null && isGoing()) {
            failLoad(traffic.failure());
        }
        if (!whole && probes.isEmpty()) {
            conductor.warn("there is no hypothesis, so the baseline alone measures nothing");
        }
        conductor.endSafeguards();
        Status status = status();
        String reason = reason(status);
        if (whole) {
            rollBackIfDue(status);
            conductor.begin(Phase.ANALYSIS);
            stopLoad();
        }
        boolean hasRadius = experiment.blastRadius() != null || experiment.maxConcurrentFaults() != null || peak > 0;
        var finished = new ExperimentEvent.Finished(
                conductor.now(),
                status,
                reason,
                whole ? analysis(status) : null,
                hasRadius
                        ? new Journal.BlastRadius(experiment.blastRadius(), experiment.maxConcurrentFaults(), peak)
                        : null);
        trace.end(time.now(), reason);
        conductor.fire("after_experiment");
        conductor.emit(finished);
        return record;
    }

    private boolean isGoing() {
        return !conductor.going.isCancelled();
    }

    private void startLoad(Experiment.Load load) {
        conductor.begin(Phase.LOAD);
        loadSpan = trace.child("resilience.load", time.now())
                .with("resilience.load.tool", load.tool())
                .with("resilience.load.vus", Values.of(load.vus()))
                .with("resilience.load.script", conductor.masked(load.script()));
        Optional<String> failure;
        try {
            World.Traffic started = world.startLoad(load);
            conductor.pause(load.stabilizeS(), conductor.going);
            traffic = started;
            failure = started.failure();
        } catch (StepFailure e) {
            failure = Optional.of(e.getMessage());
        }
        failLoad(failure);
    }

    private void failLoad(Optional<String> failure) {
        loadFailed = failure.isPresent();
        failure.ifPresent(why -> conductor.abandon("the load did not run: " + why));
    }

    private void stopLoad() {

        Journal.Load result = traffic == null ? null : traffic.stop(halt.teardown());
        Trace span = loadSpan;
        if (span != null) {
            if (result != null && !loadFailed) {
                conductor.emit(new ExperimentEvent.LoadMeasured(conductor.now(), result));
                Records.tree(result)
                        .properties()
                        .forEach(metric -> span.with("resilience.load." + metric.getKey(), metric.getValue()));
            }
            span.end(time.now(), loadFailed ? conductor.going.why().words() : "");
        }
    }

    private void takeBaseline(Experiment.Baseline wanted) {
        Instant start = time.now();
        conductor.begin(Phase.BASELINE);
        Trace span = trace.child("baseline.acquire", start)
                .with("baseline.probe_count", Values.of(probes.size()))
                .with("baseline.tolerance_method", wanted.method());
        List<Reading> readings = new ArrayList<>();
        long intervalMs = Math.max(1, Math.round(Math.min(wanted.intervalS(), wanted.durationS()) * 1000));
        for (long dueMs = 0; dueMs < Math.round(wanted.durationS() * 1000) && isGoing(); dueMs += intervalMs) {
            Duration early = Duration.between(time.now(), start.plusMillis(dueMs));
            if (early.isPositive()) {
                time.sleep(early, conductor.going);
            }
            readings.addAll(
                    conductor.round(probes, Phase.BASELINE, dueMs >= Math.round(wanted.warmupS() * 1000), span));
        }
        Journal.Baseline baseline = Baselines.of(wanted, probes, readings, Journal.nanos(start), conductor.now());
        conductor.emit(new ExperimentEvent.BaselineMeasured(conductor.now(), baseline));
        probes =
                probes.stream().map(probe -> Baselines.applied(baseline, probe)).toList();
        span.event(
                "tolerance.derived",
                time.now(),
                new Tolerance.Between(baseline.toleranceLower(), baseline.toleranceUpper()).words());
        if (baseline.anomalyDetected() && isGoing()) {
            String anomaly = "the baseline is unsteady: " + baseline.anomalyReason();
            span.event("anomaly.detected", time.now(), anomaly);
            conductor.warn(anomaly);
            if (wanted.anomalyAbort()) {
                conductor.abandon(anomaly);
            }
        }
        span.end(time.now(), "");
    }

    private boolean check(Phase phase) {
        if (probes.isEmpty()) {
            return true;
        }
        conductor.begin(phase);
        conductor.fire("before_hypothesis");
        Trace span = trace.child(
                        phase == Phase.BEFORE ? "resilience.hypothesis.before" : "resilience.hypothesis.after",
                        time.now())
                .with("resilience.hypothesis.title", experiment.hypothesis());
        boolean met = true;
        for (int i = 0; i < probes.size(); i++) {
            met &= conductor
                    .perform(phase, i, probes.get(i), span, conductor.going)
                    .filter(Journal.Result::succeeded)
                    .isPresent();
        }
        span.end(time.now(), met ? "" : "not met");
        if (!record.results(phase).isEmpty()) {
            conductor.emit(new ExperimentEvent.Checked(conductor.now(), phase, met));
        }
        conductor.fire("after_hypothesis");
        return met;
    }

    private void inject() {
        conductor.fire("before_method");
        if (!isGoing()) {
            return;
        }
        Method method = new Method(experiment, conductor, options, trace);
        boolean sampled = method.run(probes);
        peak = method.peak();
        Curves curves = new Curves(probes, record.baseline());
        if (sampled) {
            method.finish(curves);
        }
        conductor.fire("after_method");
        if (isGoing() && !probes.isEmpty()) {
            check(Phase.AFTER);
            awaitRecovery(curves, method.endNs());
        }
        if (!sampled) {
            method.finish(curves);
        }
    }

    private void awaitRecovery(Curves curves, long methodEndNs) {
        List<List<Reading>> rounds = new ArrayList<>();
        if (isGoing()) {
            conductor.begin(Phase.POST);
        }
        while (isGoing()) {
            List<Reading> round = conductor.round(probes, Phase.POST, true, trace);
            if (round.size() == probes.size()) {
                rounds.add(round);
            }
            Duration next =
                    Duration.ofNanos(conductor.now() - methodEndNs).plus(Timekeeper.seconds(options.intervalS()));
            if (round.stream().allMatch(reading -> reading.sample().ok())
                    || next.compareTo(Timekeeper.seconds(options.recoveryTimeoutS())) > 0) {
                break;
            }
            conductor.pause(options.intervalS(), conductor.going);
        }
        if (!rounds.isEmpty()) {
            conductor.emit(new ExperimentEvent.PostMeasured(
                    conductor.now(), curves.post(rounds, record.results(Phase.AFTER), methodEndNs, conductor.now())));
        }
    }

    private List<Journal.Result> failuresOfMethod(String type) {
        return record.results(Phase.DURING).stream()
                .filter(result -> !result.succeeded() && result.activityType().equals(type))
                .toList();
    }

    private boolean isUnmetAfter() {
        return record.check(Phase.AFTER).filter(check -> !check.met()).isPresent();
    }

    private Status status() {
        if (halt.isRequested()) {
            return Status.INTERRUPTED;
        }
        if (record.halt().isPresent()) {
            return Status.HALTED;
        }
        if (!isGoing() && !loadFailed) {
            return Status.ABORTED;
        }
        if (loadFailed || !failuresOfMethod("action").isEmpty()) {
            return Status.FAILED;
        }
        return isUnmetAfter() || !failuresOfMethod("probe").isEmpty() ? Status.DEVIATED : Status.COMPLETED;
    }

    private String reason(Status status) {
        return switch (status) {
            case COMPLETED -> "";
            case INTERRUPTED -> "it was stopped";
            case HALTED ->
                record.halt()
                        .map(halting -> "the guard `" + halting.guardName() + "` saw "
                                + Words.shortened(requireNonNullElse(halting.observed(), "no output"), 60)
                                + ", and safe is " + halting.safeCondition())
                        .orElseThrow();
            case ABORTED -> conductor.going.why().words();
            case FAILED ->
                loadFailed
                        ? conductor.going.why().words()
                        : "an action failed: " + firstFailure(failuresOfMethod("action"));
            case DEVIATED ->
                isUnmetAfter()
                        ? "the system was not healthy when the method ended: "
                                + firstFailure(record.results(Phase.AFTER))
                        : "a probe of the method failed: " + firstFailure(failuresOfMethod("probe"));
        };
    }

    private static String firstFailure(List<Journal.Result> results) {
        return results.stream()
                .filter(result -> !result.succeeded())
                .findFirst()
                .map(result -> "`" + result.name() + "`, "
                        + Words.shortened(
                                requireNonNullElse(result.error(), "")
                                        .lines()
                                        .findFirst()
                                        .orElse(""),
                                200))
                .orElse("");
    }

    private void rollBackIfDue(Status status) {
        boolean due = switch (options.rollback()) {
            case ALWAYS -> true;
            case NEVER -> false;
            case ON_DEVIATION -> status == Status.FAILED ? isUnmetAfter() : status != Status.COMPLETED;
        };
        if (due) {
            long start = conductor.now();
            rollBack(experiment, conductor, trace, halt.teardown());
            record.halt()
                    .ifPresent(halting -> conductor.emit(new ExperimentEvent.Halted(
                            conductor.now(), halting.rolledBackIn(Journal.millis(start, conductor.now())))));
        }
        if ((due || status != Status.COMPLETED) && record.faultMayRemain()) {
            conductor.warn("the fault may remain: the rollbacks " + (due ? "did not all succeed" : "were not run"));
        }
    }

    private static void rollBack(Experiment experiment, Conductor conductor, Trace parent, Cancellation cancellation) {
        if (experiment.rollbacks().isEmpty()) {
            return;
        }
        conductor.endSafeguards();
        conductor.begin(Phase.ROLLBACK);
        conductor.fire("before_rollback");
        Trace span = parent.child("resilience.rollback", conductor.time.now());
        for (int i = 0; i < experiment.rollbacks().size(); i++) {
            conductor.perform(Phase.ROLLBACK, i, experiment.rollbacks().get(i), span, cancellation);
        }
        span.end(conductor.time.now(), "");
        conductor.fire("after_rollback");
    }

    private Journal.Analysis analysis(Status status) {
        Optional<Experiment.Estimate> estimate = Optional.ofNullable(experiment.estimate());
        return new Journal.Analysis(
                estimate.map(guess -> status
                                        == (guess.expectedOutcome().equals("deviated")
                                                ? Status.DEVIATED
                                                : Status.COMPLETED)
                                ? 1.0
                                : 0.0)
                        .orElse(null),
                estimate.map(Experiment.Estimate::expectedRecoveryS)
                        .flatMap(guess -> record.post()
                                .map(Journal.Post::mttrS)
                                .map(mttr -> BigDecimal.valueOf(mttr)
                                        .subtract(BigDecimal.valueOf(guess))
                                        .doubleValue()))
                        .orElse(null),
                status == Status.COMPLETED ? 1.0 : 0.0);
    }
}
