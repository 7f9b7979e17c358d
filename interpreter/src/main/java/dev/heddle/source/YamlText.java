package dev.heddle.source;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.exceptions.Mark;

/** One YAML document with its odd blanks made plain for the parser, and the way back to offsets in the file. */
final class YamlText {
    private static final Pattern ODD_BLANK_AFTER_SIGN = Pattern.compile("(?<=^|[-:,\\[{])[ \\u00A0]*\\u00A0");

    private final String original;
    private final Span span;
    private final StringBuilder cleaned = new StringBuilder();
    private final List<Line> lines = new ArrayList<>();
    private boolean indentsWithTabs;

    /** @param widened how many characters longer the cleaned indentation is */
    private record Line(int start, int end, int widened, boolean hasSurrogates) {}

    private YamlText(String original, Span span) {
        this.original = original;
        this.span = span;
    }

    /** A tab width of 0 leaves tabs as they are. */
    static YamlText of(String original, Span span, int tabWidth) {
        YamlText text = new YamlText(original, span);
        for (int start = span.start(); start <= span.end(); ) {
            int feed = original.indexOf('\n', start, span.end());
            int end = feed < 0 ? span.end() : feed;
            text.addLine(start, end, tabWidth);
            text.cleaned.append(feed < 0 ? "" : "\n");
            start = end + 1;
        }
        return text;
    }

    private void addLine(int start, int end, int tabWidth) {
        String line = plainBlanks(original.substring(start, end));
        int indent = 0;
        while (indent < line.length() && (line.charAt(indent) == ' ' || line.charAt(indent) == '\t')) {
            indent++;
        }
        String indentation = line.substring(0, indent);
        indentsWithTabs |= indentation.indexOf('\t') >= 0;
        String widened = tabWidth == 0 ? indentation : indentation.replace("\t", " ".repeat(tabWidth));
        cleaned.append(widened).append(line, indent, line.length());
        lines.add(new Line(
                start, end, widened.length() - indent, line.codePointCount(0, line.length()) != line.length()));
    }

    /** A no-break space pasted where YAML needs a blank; within quotes it is the user's text, and stays. */
    private static String plainBlanks(String line) {
        if (line.indexOf('\u00A0') < 0) {
            return line;
        }
        return ODD_BLANK_AFTER_SIGN
                .matcher(line)
                .replaceAll(blanks -> isQuoted(line, blanks.start())
                        ? blanks.group()
                        : " ".repeat(blanks.group().length()));
    }

    private static boolean isQuoted(String line, int offset) {
        char open = 0;
        for (int i = 0; i < offset; i++) {
            char c = line.charAt(i);
            if (open == 0 && (c == '"' || c == '\'')) {
                open = c;
            } else if (c == open) {
                open = 0;
            }
        }
        return open != 0;
    }

    String cleaned() {
        return cleaned.toString();
    }

    boolean indentsWithTabs() {
        return indentsWithTabs;
    }

    int offset(Mark mark) {
        if (mark.getLine() >= lines.size()) {
            return span.end();
        }
        Line line = lines.get(mark.getLine());
        int column = Math.max(0, mark.getColumn() - line.widened());
        if (!line.hasSurrogates()) {
            return Math.min(line.start() + column, line.end());
        }
        return original.offsetByCodePoints(
                line.start(), Math.min(column, original.codePointCount(line.start(), line.end())));
    }

    /** Where the last thing written is, so that an error at the very end still has something to underline. */
    int lastCharacter() {
        return span.start()
                + Math.max(
                        0,
                        original.substring(span.start(), span.end())
                                        .stripTrailing()
                                        .length()
                                - 1);
    }

    int find(int codePoint) {
        return Math.max(span.start(), original.indexOf(codePoint, span.start(), span.end()));
    }
}
