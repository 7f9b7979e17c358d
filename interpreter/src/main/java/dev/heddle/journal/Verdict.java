package dev.heddle.journal;

/** How a scenario ended. Declared from best to worst. */
public enum Verdict {
    PASSED(0),
    INCONCLUSIVE(3),
    FAILED(1),
    ERRORED(2);

    public final int exitCode;

    Verdict(int exitCode) {
        this.exitCode = exitCode;
    }

    public Verdict or(Verdict other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
