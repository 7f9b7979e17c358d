package dev.heddle.experiment.run;

import static java.util.Objects.requireNonNullElse;

import dev.heddle.experiment.Experiment;
import dev.heddle.experiment.journal.ExperimentRecord;
import dev.heddle.experiment.journal.Journal;
import dev.heddle.experiment.journal.Journal.Status;
import dev.heddle.experiment.journal.Phase;
import dev.heddle.source.Words;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * What a run has come to once its measuring is over. The rollbacks change nothing of it.
 *
 * @param abandoned why it jumped to its status, if it did
 */
record Judgement(ExperimentRecord record, boolean interrupted, Optional<String> abandoned, boolean loadFailed) {
    private List<Journal.Result> failuresOfMethod(String type) {
        return record.results(Phase.DURING).stream()
                .filter(result -> !result.succeeded() && result.activityType().equals(type))
                .toList();
    }

    boolean isUnmetAfter() {
        return record.check(Phase.AFTER).filter(check -> !check.met()).isPresent();
    }

    Status status() {
        if (interrupted) {
            return Status.INTERRUPTED;
        }
        if (record.halt().isPresent()) {
            return Status.HALTED;
        }
        if (abandoned.isPresent() && !loadFailed) {
            return Status.ABORTED;
        }
        if (loadFailed || !failuresOfMethod("action").isEmpty()) {
            return Status.FAILED;
        }
        return isUnmetAfter() || !failuresOfMethod("probe").isEmpty() ? Status.DEVIATED : Status.COMPLETED;
    }

    String reason() {
        return switch (status()) {
            case COMPLETED -> "";
            case INTERRUPTED -> "it was stopped";
            case HALTED ->
                record.halt()
                        .map(halting -> "the guard `" + halting.guardName() + "` saw "
                                + Words.shortened(requireNonNullElse(halting.observed(), "no output"), 60)
                                + ", and safe is " + halting.safeCondition())
                        .orElseThrow();
            case ABORTED -> abandoned.orElseThrow();
            case FAILED ->
                loadFailed ? abandoned.orElseThrow() : "an action failed: " + firstFailure(failuresOfMethod("action"));
            case DEVIATED ->
                isUnmetAfter()
                        ? "the system was not healthy when the method ended: "
                                + firstFailure(record.results(Phase.AFTER))
                        : "a probe of the method failed: " + firstFailure(failuresOfMethod("probe"));
        };
    }

    static String firstFailure(List<Journal.Result> results) {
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

    Journal.Analysis analysis() {
        Status status = status();
        Optional<Experiment.Estimate> estimate = Optional.ofNullable(record.started.estimate());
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
