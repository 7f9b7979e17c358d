package dev.heddle.book.ledger;

import java.util.Locale;

/** A hold is held until it ends, once, in one of three ways. */
public enum HoldState {
    HELD,
    POSTED,
    VOIDED,
    EXPIRED;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
