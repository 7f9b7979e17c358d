package dev.heddle.book;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The reasons for a refusal that every book has, and that no bound may take. */
public enum Reason {
    SAME_ACCOUNT,
    KEY_CONFLICT,
    ALREADY_REFUSED,
    NO_SUCH_HOLD,
    OVER_HOLD,
    ALREADY_POSTED,
    ALREADY_VOIDED,
    EXPIRED;

    private final String word = name().toLowerCase(Locale.ROOT);

    public String word() {
        return word;
    }

    public static List<String> words() {
        return Arrays.stream(values()).map(Reason::word).toList();
    }
}
