package dev.heddle.scenario.run;

import static java.util.Objects.requireNonNull;

/** Why a run cannot start, or cannot leave its reports. The message is fit to show to a user. */
public final class CannotRun extends Exception {
    public CannotRun(String message) {
        super(message, null, false, false);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
