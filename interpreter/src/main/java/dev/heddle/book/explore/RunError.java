package dev.heddle.book.explore;

import dev.heddle.source.Diagnostic;

/** A scenario that cannot be run to its end. */
public final class RunError extends Exception {
    private final Diagnostic diagnostic;

    RunError(Diagnostic diagnostic) {
        super(diagnostic.message());
        this.diagnostic = diagnostic;
    }

    public Diagnostic diagnostic() {
        return diagnostic;
    }
}
