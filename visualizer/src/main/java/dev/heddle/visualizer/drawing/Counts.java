package dev.heddle.visualizer.drawing;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Locale;

/** Numbers of orders and outcomes, which can have ninety digits. */
public final class Counts {
    private static final int MAX_EXACT_DIGITS = 9;
    private static final int MAX_DIGITS_IN_A_LIST = 12;

    private Counts() {}

    public static String exact(BigInteger number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** Exact for as long as that fits on a line of a list. */
    public static String exactWhileShort(BigInteger number) {
        return number.toString().length() <= MAX_DIGITS_IN_A_LIST ? exact(number) : brief(number);
    }

    /** Exact below a billion, and {@code 2.4×10¹⁸} above. */
    public static String brief(BigInteger number) {
        String digits = number.toString();
        if (digits.length() <= MAX_EXACT_DIGITS) {
            return exact(number);
        }
        StringBuilder text = new StringBuilder()
                .append(digits.charAt(0))
                .append('.')
                .append(digits.charAt(1))
                .append("×10");
        Integer.toString(digits.length() - 1).chars().forEach(digit -> text.append("⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(digit - '0')));
        return text.toString();
    }

    public static String brief(BigInteger number, String noun) {
        return brief(number) + " " + noun + (number.equals(BigInteger.ONE) ? "" : "s");
    }

    public static double share(BigInteger part, BigInteger whole) {
        return new BigDecimal(part)
                .divide(new BigDecimal(whole), MathContext.DECIMAL64)
                .doubleValue();
    }

    /** Never 0% for something that happens, nor 100% for something that may not. */
    public static String percent(BigInteger part, BigInteger whole) {
        double percent = 100 * share(part, whole);
        if (percent < 0.1) {
            return "<0.1%";
        }
        return percent > 99.9 && !part.equals(whole)
                ? ">99.9%"
                : String.format(Locale.ROOT, "%.1f%%", percent).replace(".0%", "%");
    }
}
