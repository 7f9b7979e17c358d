package dev.heddle.app.cli;

import java.util.Locale;

/** What results are printed as. */
enum Format {
    TEXT,
    JSON;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
