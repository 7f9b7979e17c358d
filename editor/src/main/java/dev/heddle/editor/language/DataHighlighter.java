package dev.heddle.editor.language;

import dev.heddle.editor.language.Highlight.Role;
import dev.heddle.source.Element;
import dev.heddle.source.Span;
import dev.heddle.source.YamlScalars;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** Colours a line of YAML, of which a line of JSON is one kind. */
final class DataHighlighter {
    private static final int MAX_LINES_LOOKED_BACK = 200;
    private static final Pattern OPENS_BLOCK_SCALAR = Pattern.compile("(^|[:-] )\\h*[|>][-+0-9]{0,2}\\h*(#.*)?$");

    private final String line;
    private final List<Highlight> highlights = new ArrayList<>();
    private int at;
    private int flowDepth;

    private DataHighlighter(String line) {
        this.line = line;
    }

    static List<Highlight> line(String line) {
        DataHighlighter scanner = new DataHighlighter(line);
        while (scanner.at < line.length()) {
            scanner.token();
        }
        return scanner.highlights;
    }

    /** A stretch of a line that is all text. */
    static List<Highlight> text(String line, int start, int end) {
        DataHighlighter scanner = new DataHighlighter(line);
        scanner.at = end;
        scanner.string(start);
        return scanner.highlights;
    }

    /** A line that later ones may be indented under. The key's column is -1 unless it opens a block. */
    private record Parent(int indent, int keyColumn) {}

    /** For each line, whether a less indented one above opens a {@code |} or {@code >} block that it is in. */
    static BitSet inBlockScalars(IntFunction<String> lines, int first, int last) {
        BitSet inside = new BitSet();
        Deque<Parent> parents = new ArrayDeque<>();
        for (int index = Math.max(0, first - MAX_LINES_LOOKED_BACK); index <= last; index++) {
            String line = lines.apply(index);
            int indent = Indentation.of(line).length();
            if (index >= first) {
                inside.set(index - first, isInBlock(indent, parents));
            }
            if (indent < line.length()) {
                while (!parents.isEmpty() && parents.element().indent() >= indent) {
                    parents.pop();
                }
                parents.push(new Parent(indent, opensBlockScalar(line) ? Indentation.keyColumn(line) : -1));
            }
        }
        return inside;
    }

    private static boolean isInBlock(int ownIndent, Deque<Parent> nearestFirst) {
        int indent = ownIndent;
        for (Parent parent : nearestFirst) {
            if (parent.indent() < indent) {
                if (parent.keyColumn() >= 0) {
                    return parent.keyColumn() < indent;
                }
                indent = parent.indent();
            }
        }
        return false;
    }

    private static boolean opensBlockScalar(String line) {
        return line.length() < Highlighter.MAX_HIGHLIGHTED_LENGTH
                && (line.contains("|") || line.contains(">"))
                && OPENS_BLOCK_SCALAR.matcher(line).find();
    }

    private void token() {
        int start = at;
        char c = line.charAt(at++);
        if (Character.isWhitespace(c)) {
            return;
        }
        if (c == '#' && (start == 0 || Character.isWhitespace(line.charAt(start - 1)))) {
            at = line.length();
            add(start, Role.COMMENT);
        } else if ("{}[],:".indexOf(c) >= 0 || (c == '-' && endsWord(at)) || (start == 0 && line.equals("---"))) {
            flowDepth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
            at = line.equals("---") ? line.length() : at;
            add(start, Role.SIGN);
        } else if (c == '"' || c == '\'') {
            while (at < line.length() && line.charAt(at) != c) {
                at += c == '"' && line.charAt(at) == '\\' ? 2 : 1;
            }
            at = Math.min(at + 1, line.length());
            scalar(start, Element.Type.STRING);
        } else if (c == '&' || c == '*' || c == '!') {
            while (!endsWord(at) && ",]}".indexOf(line.charAt(at)) < 0) {
                at++;
            }
            add(start, Role.TYPE);
        } else {
            plain(start);
        }
    }

    private void plain(int start) {
        while (at < line.length() && !endsPlain(start)) {
            int close = line.startsWith("${", at - 1) ? line.indexOf('}', at) : -1;
            at = close < 0 ? at + 1 : close + 1;
        }
        while (Character.isWhitespace(line.charAt(at - 1))) {
            at--;
        }
        scalar(start, YamlScalars.typeOf(line.substring(start, at)));
    }

    private boolean endsPlain(int start) {
        char c = line.charAt(at);
        if (",]}".indexOf(c) >= 0) {
            // A list or a map may have opened on an earlier line; after a number, assume that it has.
            return flowDepth > 0 || YamlScalars.typeOf(line.substring(start, at).strip()) != Element.Type.STRING;
        }
        return (c == ':' && endsWord(at + 1)) || line.startsWith(" #", at);
    }

    private boolean endsWord(int offset) {
        return offset >= line.length() || Character.isWhitespace(line.charAt(offset));
    }

    private void scalar(int start, Element.Type type) {
        if (line.substring(at).stripLeading().startsWith(":")) {
            add(start, Role.KEY);
        } else if (type == Element.Type.STRING) {
            string(start);
        } else {
            add(start, type == Element.Type.NUMBER ? Role.NUMBER : Role.KEYWORD);
        }
    }

    /** Text up to the current place, with each {@code ${...}} in it set apart. */
    private void string(int start) {
        int from = start;
        for (int open = line.indexOf("${", from, at); open >= 0; open = line.indexOf("${", from, at)) {
            int close = line.indexOf('}', open, at);
            if (close < 0) {
                break;
            }
            add(from, open, Role.STRING);
            add(open, close + 1, open > 0 && line.charAt(open - 1) == '$' ? Role.STRING : Role.EXPRESSION);
            from = close + 1;
        }
        add(from, Role.STRING);
    }

    private void add(int start, Role role) {
        add(start, at, role);
    }

    private void add(int start, int end, Role role) {
        if (end > start) {
            highlights.add(new Highlight(new Span(start, end), role));
        }
    }
}
