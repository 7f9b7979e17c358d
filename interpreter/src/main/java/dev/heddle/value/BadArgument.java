package dev.heddle.value;

/** A mistake in a step rather than in the system under test, so it never counts as a known gap. */
public final class BadArgument extends StepFailure {
    public BadArgument(String message) {
        super(message);
    }
}
