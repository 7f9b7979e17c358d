package dev.heddle.source;

import java.util.regex.Pattern;

/** Keeps a user's text from being taken for anything else, in each format that it is put into. */
public final class Markup {
    private static final Pattern MARKDOWN_SIGN = Pattern.compile("[\\\\`*\\[\\]<>~|&]|(?<!\\w)_|_(?!\\w)|^[#+=-]");
    private static final Pattern NUMBER = Pattern.compile("-[0-9]+(\\.[0-9]+)?");

    private Markup() {}

    /** For XML, HTML and SVG. The JDK's writer lets through the control characters that XML forbids, and a command's output has them. */
    public static String xml(String text) {
        StringBuilder xml = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            int c = text.codePointAt(at);
            switch (c) {
                case '&' -> xml.append("&amp;");
                case '<' -> xml.append("&lt;");
                case '>' -> xml.append("&gt;");
                case '"' -> xml.append("&quot;");
                case '\n', '\r', '\t' -> xml.append("&#").append(c).append(';');
                default ->
                    xml.appendCodePoint(
                            c < ' ' || c == 0xFFFE || c == 0xFFFF || Character.getType(c) == Character.SURROGATE
                                    ? 0xFFFD
                                    : c);
            }
        }
        return xml.toString();
    }

    public static String markdown(String text) {
        return MARKDOWN_SIGN.matcher(oneLine(text).strip()).replaceAll("\\\\$0");
    }

    /** An apostrophe keeps a spreadsheet from taking the text for a formula or a quoted field. */
    public static String cell(String text) {
        String line = oneLine(text);
        String first = line.stripLeading();
        return (!first.isEmpty()
                                && "=+-@\"".indexOf(first.charAt(0)) >= 0
                                && !NUMBER.matcher(line).matches()
                        ? "'"
                        : "")
                + line;
    }

    private static String oneLine(String text) {
        return text.replace("\r\n", " ").replace('\t', ' ').replace('\n', ' ').replace('\r', ' ');
    }
}
