package dev.heddle.crashtest;

/** A run that could not be carried out. It is unchecked, so that it passes through the harness. */
final class CrashError extends RuntimeException {
    CrashError(String message) {
        super(message, null, false, false);
    }
}
