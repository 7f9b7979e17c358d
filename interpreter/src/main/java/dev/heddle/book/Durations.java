package dev.heddle.book;

import java.math.BigDecimal;
import java.util.List;
import java.util.OptionalLong;

/** The words for a length of time, which a book's expiry and a scenario's {@code pass} share. */
public final class Durations {
    public static final List<String> WORDS =
            List.of("second", "seconds", "minute", "minutes", "hour", "hours", "day", "days");

    private static final List<Integer> SECONDS = List.of(1, 60, 3600, 86_400);
    private static final int MAX_DIGITS = 40;

    private Durations() {}

    /** In the largest unit that divides it, such as {@code 16 minutes}. */
    public static String written(long seconds) {
        int unit = SECONDS.size() - 1;
        while (seconds % SECONDS.get(unit) != 0) {
            unit--;
        }
        long count = seconds / SECONDS.get(unit);
        return count + " " + WORDS.get(2 * unit + (count == 1 ? 0 : 1));
    }

    /** Empty unless it comes to a whole number of seconds that fits 64 bits. */
    public static OptionalLong seconds(String number, String word) {
        int index = WORDS.indexOf(word);
        if (index < 0 || number.length() > MAX_DIGITS) {
            return OptionalLong.empty();
        }
        try {
            BigDecimal seconds = new BigDecimal(number).multiply(BigDecimal.valueOf(SECONDS.get(index / 2)));
            return OptionalLong.of(seconds.longValueExact());
        } catch (ArithmeticException | NumberFormatException e) {
            return OptionalLong.empty();
        }
    }
}
