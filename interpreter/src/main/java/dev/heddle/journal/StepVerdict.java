package dev.heddle.journal;

import dev.heddle.tree.Branch;
import java.util.Locale;

/** How a step ended. A finding is a known gap, and counts as success. */
public enum StepVerdict {
    PASS,
    SKIP,
    FINDING,
    FAIL;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Branch.Tone tone() {
        return switch (this) {
            case PASS -> Branch.Tone.DONE;
            case SKIP -> Branch.Tone.PLAIN;
            case FINDING -> Branch.Tone.FLAGGED;
            case FAIL -> Branch.Tone.REFUSED;
        };
    }
}
