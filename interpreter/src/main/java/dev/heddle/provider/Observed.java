package dev.heddle.provider;

import dev.heddle.value.StepFailure;

/** A failure that still saw something, such as an error page or a command's output. */
public sealed class Observed extends StepFailure permits Cancelled {
    private final Observation seen;

    public Observed(String message, Observation seen) {
        super(message);
        this.seen = seen;
    }

    public final Observation seen() {
        return seen;
    }
}
