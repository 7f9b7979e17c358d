package dev.heddle.source;

import java.util.Locale;

/** Most severe first. */
public enum Severity {
    ERROR,
    WARNING,
    INFO;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
