package dev.heddle.scenario.run;

import dev.heddle.journal.StepVerdict;
import dev.heddle.provider.Cancelled;
import dev.heddle.scenario.ScenarioStep;
import dev.heddle.time.Cancellation;
import dev.heddle.value.StepFailure;

/** How a step ended. {@code words} are its error, or why it was skipped. */
record Ending(StepVerdict verdict, String words, boolean timedOut) {
    static final Ending PASS = new Ending(StepVerdict.PASS, "", false);

    static Ending skip(String reason) {
        return new Ending(StepVerdict.SKIP, reason, false);
    }

    static Ending fail(String error) {
        return new Ending(StepVerdict.FAIL, error, false);
    }

    static Ending fail(StepFailure failure) {
        return new Ending(
                StepVerdict.FAIL, failure.getMessage(), failure instanceof Cancelled cancelled && cancelled.timedOut());
    }

    static Ending fail(Cancellation.Why why) {
        return new Ending(StepVerdict.FAIL, why.words(), why.timedOut());
    }

    /** A step's failure, as the list that it is in tells it. The place is a section or a lane, or empty. */
    Ending of(ScenarioStep step, String place) {
        return new Ending(verdict, (place.isEmpty() ? "" : place + ", ") + step.label() + ": " + words, timedOut);
    }

    /** The first failure of the two, or a pass. */
    Ending or(Ending later) {
        return failed() ? this : later.failed() ? later : PASS;
    }

    boolean failed() {
        return verdict == StepVerdict.FAIL;
    }
}
