package dev.heddle.value;

import static java.util.Objects.requireNonNull;

/** Something that a step could not do, in words fit for its row. */
public class StepFailure extends Exception {
    public StepFailure(String message) {
        super(message, null, false, false);
    }

    @Override
    public final String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
