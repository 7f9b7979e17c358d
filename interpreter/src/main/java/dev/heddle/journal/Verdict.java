package dev.heddle.journal;

import dev.heddle.tree.Branch;
import java.util.Locale;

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

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Branch.Tone tone() {
        return switch (this) {
            case PASSED -> Branch.Tone.DONE;
            case INCONCLUSIVE -> Branch.Tone.FLAGGED;
            case FAILED, ERRORED -> Branch.Tone.REFUSED;
        };
    }

    public Verdict or(Verdict other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
