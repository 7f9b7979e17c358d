package dev.heddle.source;

import dev.heddle.source.Element.Entry;
import dev.heddle.source.Element.Mapping;
import dev.heddle.source.Element.Scalar;
import dev.heddle.source.Element.Sequence;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads TOON 4, line by line, so that one mistake hides nothing else. What is loose but plain in meaning only warns. */
public final class ToonReader {
    private static final int STEP = 2;
    private static final int MAX_ERRORS = 100;

    /** The span leaves out the indentation. */
    private record Line(int indent, Span span, boolean afterBlank, boolean tabbed) {}

    private final String text;
    private final Diagnostics found = new Diagnostics();
    private final ToonTokens tokens;
    private final List<Line> lines = new ArrayList<>();
    private int next;
    private int reached;
    private int depth;
    private int listsBegun;
    private boolean indentationNoted;

    private ToonReader(String text) {
        this.text = text;
        this.tokens = new ToonTokens(text, found);
        boolean afterBlank = false;
        for (int start = 0; start <= text.length(); ) {
            int feed = text.indexOf('\n', start);
            int end = feed < 0 ? text.length() : feed;
            int at = start;
            int tabs = 0;
            while (at < end && " \t\u00A0".indexOf(text.charAt(at)) >= 0) {
                tabs += text.charAt(at++) == '\t' ? 1 : 0;
            }
            Line line = new Line(at - start + tabs * (STEP - 1), tokens.trimmed(at, end), afterBlank, tabs > 0);
            if (at < end && text.charAt(at) != '#') {
                lines.add(line);
                afterBlank = false;
            } else if (at < end) {
                checkIndentation(line, line.indent());
            }
            afterBlank |= at == end;
            start = end + 1;
        }
    }

    public static Parsed read(String text) {
        ToonReader reader = new ToonReader(text);
        return new Parsed(reader.root(), new Span(0, text.length()), reader.found.inOrder());
    }

    private Element root() {
        if (lines.isEmpty()) {
            return new Mapping(List.of(), Span.at(text.length()));
        }
        Span first = lines.getFirst().span();
        if (text.charAt(first.start()) != '[' && (lines.size() > 1 || tokens.find(":", first) >= 0)) {
            return mapping(new LinkedHashMap<>(), first.start(), -1, 0);
        }
        take(0);
        Element root = isKeylessHeader(first) ? headed(first.start(), first.end(), 0) : inline(first);
        if (deeperThan(-1)) {
            tokens.error(
                    lines.get(next).span(),
                    "there is more text after the list that is the whole file",
                    "Give the list a key, or indent this line.");
        }
        return root;
    }

    private boolean isKeylessHeader(Span span) {
        return text.charAt(span.start()) == '[' && tokens.find(":", span) >= 0;
    }

    private boolean deeperThan(int indent) {
        return next < lines.size() && lines.get(next).indent() > indent && found.errorCount() < MAX_ERRORS;
    }

    private Line take(int expectedIndent) {
        Line line = lines.get(next++);
        reached = line.span().end();
        checkIndentation(line, expectedIndent);
        if (line.afterBlank() && listsBegun > 0) {
            tokens.loose(
                    line.span(),
                    "strict TOON allows no blank line within a list",
                    "Remove the blank line above, so that other tools can read the file.");
        }
        return line;
    }

    private void checkIndentation(Line line, int expected) {
        if (!indentationNoted && (line.tabbed() || line.indent() != expected)) {
            indentationNoted = true;
            tokens.loose(
                    line.span(),
                    "strict TOON indents by two spaces a level",
                    "Indent this line, and those like it, by " + expected + " spaces.");
        }
    }

    /** Hands over each line of a block. A line that fits no block is reported, and left out with all below it. */
    private void block(int parentIndent, int expectedIndent, Consumer<Line> action) {
        if (++depth > Limits.MAX_NESTING && deeperThan(parentIndent)) {
            found.add(Parsed.tooDeep(lines.get(next).span()));
            next = lines.size();
        }
        int indent = deeperThan(parentIndent) ? lines.get(next).indent() : 0;
        while (deeperThan(parentIndent)) {
            Line line = lines.get(next);
            if (line.indent() == indent) {
                action.accept(take(expectedIndent));
            } else {
                tokens.error(
                        line.span(), "this does not line up with the lines above it", "Indent it like its neighbours.");
                next++;
                skipBelow(Math.min(indent, line.indent()));
            }
        }
        depth--;
    }

    private void skipBelow(int indent) {
        while (deeperThan(indent)) {
            reached = lines.get(next++).span().end();
        }
    }

    private Mapping mapping(Map<String, Entry> entries, int start, int parentIndent, int expectedIndent) {
        block(parentIndent, expectedIndent, line -> field(entries, line.span(), line.indent()));
        return new Mapping(List.copyOf(entries.values()), new Span(start, Math.max(start, reached)));
    }

    private void field(Map<String, Entry> entries, Span line, int indent) {
        int sign = tokens.find(":[", line);
        if (sign <= line.start() || isItem(line)) {
            if (isItem(line)) {
                tokens.error(line, "this item is in no list", "Indent it under a header such as name[1]:");
            } else {
                tokens.error(
                        line,
                        sign < 0 ? "a `:` and a value must follow this key" : "a key is missing here",
                        "Write key: value.");
            }
            skipBelow(indent);
            return;
        }
        Scalar key = tokens.key(tokens.trimmed(line.start(), sign));
        put(
                entries,
                key,
                text.charAt(sign) == '['
                        ? headed(sign, line.end(), indent)
                        : afterColon(tokens.trimmed(sign + 1, line.end()), indent));
    }

    private void put(Map<String, Entry> entries, Scalar key, Element value) {
        if (entries.putIfAbsent(key.text(), new Entry(key, value)) != null) {
            found.add(Parsed.repeatedKey(key));
        }
    }

    private Element afterColon(Span rest, int indent) {
        if (rest.start() == rest.end()) {
            if (deeperThan(indent) && isItem(lines.get(next).span())) {
                tokens.error(
                        new Span(rest.start() - 1, rest.end()),
                        "a list needs the number of its items before the colon",
                        "Write it as in name[2]:");
                return items(rest.start(), indent);
            }
            return mapping(
                    new LinkedHashMap<>(),
                    deeperThan(indent) ? lines.get(next).span().start() : rest.start(),
                    indent,
                    indent + STEP);
        }
        if (deeperThan(indent) && text.substring(rest.start(), rest.end()).matches("[|>][-+]?")) {
            tokens.error(
                    rest,
                    "TOON has no `" + text.charAt(rest.start()) + "` block text",
                    "Put the text on one line in double quotes, with \\n for each line break.");
            skipBelow(indent);
        }
        return inline(rest);
    }

    private Element inline(Span span) {
        return span.end() - span.start() == 2 && text.startsWith("[]", span.start())
                ? new Sequence(List.of(), span)
                : tokens.value(span);
    }

    /** A list or a table. Its span starts at the bracket of its header. */
    private Element headed(int open, int end, int indent) {
        ToonTokens.Header header = tokens.header(open, end);
        if (header == null) {
            return items(open, indent);
        }
        Span rest = tokens.trimmed(header.end(), end);
        if (text.startsWith("#", rest.start()) && deeperThan(indent)) {
            tokens.error(rest, "a comment cannot follow a header", "Give it a line of its own.");
            rest = Span.at(end);
        }
        Element value;
        if (!header.columns().isEmpty()) {
            if (rest.end() > rest.start()) {
                tokens.error(rest, "a table's rows go on the lines below its header", "Move this to the next line.");
            }
            value = table(header, indent);
        } else if (rest.end() > rest.start()) {
            value = new Sequence(List.copyOf(tokens.cells(rest, header.delimiter())), new Span(open, end));
        } else {
            value = items(open, indent);
        }
        int count = value instanceof Mapping rows
                ? rows.entries().size()
                : ((Sequence) value).items().size();
        if (count != header.count()) {
            Span digits = new Span(
                    open + 1, open + 1 + Integer.toString(header.count()).length());
            found.add(new Diagnostic(
                    Parsed.LOOSE,
                    Severity.WARNING,
                    digits,
                    "this list has " + Words.count(count, "item") + ", not " + header.count(),
                    rest.end() > rest.start() && count > header.count()
                            ? "Correct the count, or put a value that holds a comma in quotes."
                            : "Correct the count.",
                    Integer.toString(count)));
        }
        return value;
    }

    private boolean isItem(Span line) {
        return text.charAt(line.start()) == '-'
                && (line.end() == line.start() + 1 || " \u00A0".indexOf(text.charAt(line.start() + 1)) >= 0);
    }

    private void listBlock(int indent, Consumer<Line> action) {
        int before = listsBegun;
        block(indent, indent + STEP, line -> {
            listsBegun = before + 1;
            action.accept(line);
        });
        listsBegun = before;
    }

    private Sequence items(int start, int indent) {
        List<Element> items = new ArrayList<>();
        listBlock(indent, line -> {
            if (isItem(line.span())) {
                items.add(item(line));
            } else {
                tokens.error(
                        line.span(),
                        "an item of a list starts with `- `",
                        "Add the dash, or indent this under the item above.");
                skipBelow(line.indent());
            }
        });
        return new Sequence(List.copyOf(items), new Span(start, reached));
    }

    private Element item(Line line) {
        Span rest = tokens.trimmed(
                Math.min(line.span().start() + 2, line.span().end()),
                line.span().end());
        if (rest.start() < rest.end() && isKeylessHeader(rest)) {
            if (tokens.find("{", new Span(rest.start(), tokens.find(":", rest))) >= 0
                    || text.charAt(tokens.find(":", rest) - 1) != ']') {
                tokens.error(rest, "a table within a list needs a key", "Write it as in - name[2]{a,b}:");
            }
            return headed(rest.start(), rest.end(), line.indent());
        }
        if (rest.start() < rest.end() && tokens.find(":", rest) < 0) {
            return inline(rest);
        }
        Map<String, Entry> entries = new LinkedHashMap<>();
        if (rest.start() < rest.end()) {
            field(entries, rest, line.indent() + STEP);
        }
        return mapping(entries, rest.start(), line.indent(), line.indent() + STEP);
    }

    private Element table(ToonTokens.Header header, int indent) {
        List<Element> rows = new ArrayList<>();
        Map<String, Entry> named = new LinkedHashMap<>();
        int width = header.columns().stream().mapToInt(ToonTokens.Column::cells).sum();
        listBlock(indent, line -> {
            Span span = line.span();
            int colon = header.keyed() ? tokens.find(":", span) : span.start() - 1;
            if (header.keyed() && colon < 0) {
                tokens.error(span, "this row needs a key", "Write key: and then its values.");
                return;
            }
            List<Scalar> cells = tokens.cells(tokens.trimmed(colon + 1, span.end()), header.delimiter());
            if (cells.size() != width) {
                tokens.error(
                        span,
                        "this row has " + Words.count(cells.size(), "value") + ", and the header names " + width,
                        "Put a value that holds the delimiter in quotes.");
            } else if (header.keyed()) {
                put(named, tokens.key(tokens.trimmed(span.start(), colon)), row(header.columns(), cells.iterator()));
            } else {
                rows.add(row(header.columns(), cells.iterator()));
            }
        });
        Span span = new Span(header.bracket().start(), reached);
        return header.keyed() ? new Mapping(List.copyOf(named.values()), span) : new Sequence(List.copyOf(rows), span);
    }

    private static Mapping row(List<ToonTokens.Column> columns, Iterator<Scalar> cells) {
        List<Entry> entries = new ArrayList<>();
        columns.forEach(column -> entries.add(
                new Entry(column.name(), column.inner().isEmpty() ? cells.next() : row(column.inner(), cells))));
        return new Mapping(
                List.copyOf(entries),
                entries.getFirst()
                        .value()
                        .span()
                        .through(entries.getLast().value().span()));
    }
}
