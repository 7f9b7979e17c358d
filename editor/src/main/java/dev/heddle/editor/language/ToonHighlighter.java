package dev.heddle.editor.language;

import dev.heddle.editor.language.Highlight.Role;
import dev.heddle.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Colours a line of TOON, in which {@code #} starts a comment only at the start and commas part only lists. */
final class ToonHighlighter {
    private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"?";
    private static final Pattern FIELD =
            Pattern.compile("(" + QUOTED + "|[^\":\\[,]*+)(\\[[^\\]]*+](?:\\{[^:]*})?)?(:)");
    private static final Pattern CELL = Pattern.compile(" *+(" + QUOTED + "|[^,]*+) *+(,?)");
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9][0-9]*+)(\\.[0-9]++)?([eE][+-]?[0-9]++)? *");

    private ToonHighlighter() {}

    static List<Highlight> line(String line) {
        List<Highlight> highlights = new ArrayList<>();
        int at = Indentation.of(line).length();
        if (line.startsWith("#", at)) {
            return List.of(new Highlight(new Span(at, line.length()), Role.COMMENT));
        }
        if (line.startsWith("- ", at)) {
            add(highlights, at, at + 1, Role.SIGN);
            at += 2;
        }
        Matcher field = FIELD.matcher(line).region(at, line.length());
        if (field.lookingAt()) {
            add(highlights, field.start(1), field.end(1), Role.KEY);
            add(highlights, field.start(2), field.end(2), Role.TYPE);
            add(highlights, field.start(3), field.end(3), Role.SIGN);
            at = field.end();
            if (field.group(2) == null) {
                value(
                        highlights,
                        line,
                        line.length() - line.substring(at).stripLeading().length(),
                        line.length());
                return highlights;
            }
        }
        Matcher cell = CELL.matcher(line);
        while (at < line.length() && cell.region(at, line.length()).lookingAt()) {
            value(highlights, line, cell.start(1), cell.end(1));
            add(highlights, cell.start(2), cell.end(2), Role.SIGN);
            at = Math.max(at + 1, cell.end());
        }
        return highlights;
    }

    private static void value(List<Highlight> highlights, String line, int start, int end) {
        String word = line.substring(start, end);
        if (NUMBER.matcher(word).matches()) {
            add(highlights, start, end, Role.NUMBER);
        } else if (List.of("true", "false", "null").contains(word.strip())) {
            add(highlights, start, end, Role.KEYWORD);
        } else {
            highlights.addAll(DataHighlighter.text(line, start, end));
        }
    }

    private static void add(List<Highlight> highlights, int start, int end, Role role) {
        if (end > start) {
            highlights.add(new Highlight(new Span(start, end), role));
        }
    }
}
