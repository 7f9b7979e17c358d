package dev.heddle.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Small pieces of English and of text measuring that messages and views share. */
public final class Words {
    /** The order of Unicode code points; {@link String#compareTo} differs from it beyond U+FFFF. */
    public static final Comparator<String> CODE_POINT_ORDER = Words::compareCodePoints;

    private static final int MAX_COMPARED_LENGTH = 64;

    private Words() {}

    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    public static String count(BigInteger number, String noun) {
        return number + " " + noun + (number.equals(BigInteger.ONE) ? "" : "s");
    }

    /** Three significant digits, or all before the point. */
    public static String number(double value) {
        return Math.abs(value) >= 100 || Double.isNaN(value)
                ? Long.toString(Math.round(value))
                : BigDecimal.valueOf(value)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    /** Fit for a file's name anywhere. */
    public static String slug(String name) {
        String slug =
                name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
        return slug.isEmpty() ? "run" : slug.substring(0, Math.min(slug.length(), 48));
    }

    /** With a capital and a full stop. */
    public static String sentence(String clause) {
        return clause.isEmpty()
                ? ""
                : clause.substring(0, 1).toUpperCase(Locale.ROOT)
                        + clause.substring(1)
                        + (clause.endsWith(".") ? "" : ".");
    }

    public static String quoted(Collection<String> names) {
        return names.stream().map(name -> "`" + name + "`").collect(joining(", "));
    }

    /** The candidate that the word is most likely a slip for. */
    public static Optional<String> nearest(String word, Collection<String> candidates) {
        if (word.length() > MAX_COMPARED_LENGTH) {
            return Optional.empty();
        }
        String best = null;
        int bestDistance = Math.max(1, word.length() / 3) + 1;
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - word.length()) < bestDistance) {
                int distance = editDistance(word.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
                if (distance < bestDistance) {
                    best = candidate;
                    bestDistance = distance;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** How well what is typed finds a title, best at 0; or -1 if it does not. The detail is searched last. */
    public static int rank(String typed, String title, String detail) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        String name = title.toLowerCase(Locale.ROOT);
        if (name.contains(wanted)) {
            return wanted.isEmpty() || name.equals(wanted) ? 0 : name.startsWith(wanted) ? 1 : 2;
        }
        int at = 0;
        for (int i = 0; i < wanted.length() && at >= 0; i++) {
            int found = wanted.charAt(i) == ' ' ? at - 1 : name.indexOf(wanted.charAt(i), at);
            at = found < 0 && wanted.charAt(i) != ' ' ? -1 : found + 1;
        }
        return at >= 0 ? 3 : detail.toLowerCase(Locale.ROOT).contains(wanted) ? 4 : -1;
    }

    /** Two swapped neighbours count as one edit, as they are one slip of the fingers. */
    private static int editDistance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }

    /** Columns in a terminal or a monospace font. */
    public static int width(String text) {
        int width = 0;
        for (int at = 0; at < text.length(); ) {
            int codePoint = text.codePointAt(at);
            width += width(codePoint);
            at += Character.charCount(codePoint);
        }
        return width;
    }

    private static int width(int c) {
        if (c < 0x300) {
            return 1;
        }
        int type = Character.getType(c);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        boolean wide = (c >= 0x1100 && c <= 0x115F)
                || (c >= 0x2E80 && c <= 0xA4CF && c != 0x303F)
                || (c >= 0xAC00 && c <= 0xD7A3)
                || (c >= 0xF900 && c <= 0xFAFF)
                || (c >= 0xFE30 && c <= 0xFE6F)
                || (c >= 0xFF00 && c <= 0xFF60)
                || (c >= 0xFFE0 && c <= 0xFFE6)
                || (c >= 0x20000 && c <= 0x3FFFD)
                || Character.isEmojiPresentation(c);
        return wide ? 2 : 1;
    }

    /** A message for the window, where backticks are hard to see. */
    public static String curled(String message) {
        return printable(message).replaceAll("`([^`]*)`", "‘$1’");
    }

    /** Undoes percent escapes. A plus, and a percent sign that starts none, stay. */
    public static String percentDecoded(String text) {
        return URLDecoder.decode(text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }

    public static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - width(text)));
    }

    /** Rows of as many cells each, padded to columns two spaces apart. */
    public static List<String> aligned(List<List<String>> rows) {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.getFirst().size()];
        rows.forEach(row -> Arrays.setAll(widths, column -> Math.max(widths[column], width(row.get(column)))));
        return rows.stream()
                .map(row -> IntStream.range(0, widths.length)
                        .mapToObj(column -> padded(row.get(column), widths[column]))
                        .collect(joining("  "))
                        .stripTrailing())
                .toList();
    }

    /** The text, or as much of it as fits the width with an ellipsis. */
    public static String shortened(String text, int width) {
        int used = 0;
        int fits = 0;
        for (int at = 0; at < text.length(); ) {
            int codePoint = text.codePointAt(at);
            used += width(codePoint);
            at += Character.charCount(codePoint);
            if (used > width) {
                return text.substring(0, fits) + "…";
            }
            fits = used < width ? at : fits;
        }
        return text;
    }

    /** Spells out control characters, so that a user's text cannot break a row or drive a terminal. */
    public static String printable(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            switch (c) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default -> {
                    if (Character.isISOControl(c)) {
                        shown.append("\\u").append(HexFormat.of().toHexDigits(c));
                    } else {
                        shown.append(c);
                    }
                }
            }
        }
        return shown.toString();
    }

    private static int compareCodePoints(String a, String b) {
        int at = 0;
        while (at < a.length() && at < b.length()) {
            int x = a.codePointAt(at);
            int y = b.codePointAt(at);
            if (x != y) {
                return Integer.compare(x, y);
            }
            at += Character.charCount(x);
        }
        return Integer.compare(a.length(), b.length());
    }
}
