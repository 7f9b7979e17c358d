package dev.heddle.tree;

import java.util.Locale;

/** Whether a search saw everything. */
public enum Completeness {
    EXHAUSTIVE,
    BOUNDED,
    STOPPED;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
