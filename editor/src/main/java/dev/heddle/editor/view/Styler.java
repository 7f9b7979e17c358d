package dev.heddle.editor.view;

import dev.heddle.editor.language.Highlight;
import dev.heddle.editor.language.Highlighter;
import dev.heddle.load.Language;
import dev.heddle.source.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fxmisc.richtext.model.Paragraph;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Gives the lines near the viewport their colours, squiggles and marks, and touches only those that change. */
final class Styler {
    private static final int LINES_AROUND_VIEW = 60;
    private static final int STRIDE = 50;
    private static final double MIN_LINE_HEIGHT = 11;

    private final CodeText area;
    private final Language language;
    private final Marks marks;

    /** What the lines of the last pass were styled for. An edited line is a new paragraph, and so is not among them. */
    private final IdentityHashMap<Paragraph<?, ?, ?>, Look> styled = new IdentityHashMap<>();

    Styler(CodeText area, Language language, Marks marks) {
        this.area = area;
        this.language = language;
        this.marks = marks;
    }

    void restyle() {
        int count = area.getParagraphs().size();
        double height = area.totalHeightEstimateProperty().getOrElse(0.0);
        int top =
                height <= 0 ? 0 : (int) (count * area.estimatedScrollYProperty().getOrElse(0.0) / height);
        // In strides, since styling even one line has the library look at all that are in view.
        top = (top + STRIDE / 2) / STRIDE * STRIDE;
        int first = Math.clamp(top - (long) LINES_AROUND_VIEW, 0, count - 1);
        int last = Math.min(count - 1, top + (int) (area.getHeight() / MIN_LINE_HEIGHT) + LINES_AROUND_VIEW);
        int start = area.getAbsolutePosition(first, 0);
        Span all = new Span(start, area.getAbsolutePosition(last, area.getParagraphLength(last)));
        List<Layer> layers = layers(all);
        BitSet inBlocks = Highlighter.inBlockScalars(language, area::getText, first, last);
        List<Look> looks = new ArrayList<>();
        List<StyleSpans<Collection<String>>> stretch = new ArrayList<>();
        for (int index = first; index <= last; index++) {
            Paragraph<?, ?, ?> paragraph = area.getParagraph(index);
            Span line = new Span(start, start + paragraph.length());
            Look look = look(line, inBlocks.get(index - first), layers);
            StyleSpans<Collection<String>> wanted = paragraph.length() == 0 || look.equals(styled.get(paragraph))
                    ? null
                    : spans(paragraph.getText(), look);
            if (wanted != null && !same(wanted, area.getStyleSpans(index))) {
                stretch.add(wanted);
            } else {
                restyleAbove(index, stretch);
            }
            looks.add(look);
            start = line.end() + 1;
        }
        restyleAbove(last + 1, stretch);
        styled.clear();
        for (int index = first; index <= last; index++) {
            styled.put(area.getParagraph(index), looks.get(index - first));
        }
    }

    /** Takes the styles of the lines just above one, as one change, since each has many listeners. */
    private void restyleAbove(int index, List<StyleSpans<Collection<String>>> lines) {
        if (!lines.isEmpty()) {
            StyleSpansBuilder<Collection<String>> all = new StyleSpansBuilder<>();
            lines.getFirst().forEach(all::add);
            for (StyleSpans<Collection<String>> line : lines.subList(1, lines.size())) {
                all.add(List.of(), 1);
                line.forEach(all::add);
            }
            area.setStyleSpans(index - lines.size(), 0, all.create());
            lines.clear();
        }
    }

    private record Layer(Span span, String style) {}

    /** All but its text that decides how a line looks. The layers count from its start. */
    private record Look(boolean inBlockScalar, List<Layer> layers) {}

    private Look look(Span line, boolean inBlockScalar, List<Layer> layers) {
        List<Layer> own = new ArrayList<>();
        for (Layer layer : layers) {
            if (overlap(layer.span(), line) && line.end() > line.start()) {
                // A mark at the very end of a line, or of no width, still needs a character to lie under.
                int from = Math.clamp(layer.span().start(), line.start(), line.end() - 1);
                int to = Math.clamp(layer.span().end(), from + 1, line.end());
                own.add(new Layer(new Span(from - line.start(), to - line.start()), layer.style()));
            }
        }
        return new Look(inBlockScalar, own);
    }

    private List<Layer> layers(Span within) {
        Stream<Layer> problems = marks.problems.stream()
                .map(problem -> new Layer(
                        problem.span(),
                        "squiggle-" + problem.diagnostic().severity().word()));
        return Stream.of(
                        problems,
                        marks.matches.stream().map(span -> new Layer(span, "match")),
                        marks.brackets.stream().map(span -> new Layer(span, "bracket")))
                .flatMap(Function.identity())
                .filter(layer -> overlap(layer.span(), within))
                .toList();
    }

    private static boolean overlap(Span a, Span b) {
        return a.start() <= b.end() && b.start() <= a.end();
    }

    private StyleSpans<Collection<String>> spans(String text, Look look) {
        int length = text.length();
        int coloured = Math.min(length, Highlighter.MAX_HIGHLIGHTED_LENGTH);
        List<List<String>> styles = new ArrayList<>(Collections.nCopies(coloured, List.of()));
        for (Highlight highlight : Highlighter.line(language, text, look.inBlockScalar())) {
            add(
                    styles,
                    highlight.span().start(),
                    highlight.span().end(),
                    "tok-" + highlight.role().name().toLowerCase(Locale.ROOT));
        }
        // A space has no colour to show, and each stretch is a node to style and lay out.
        for (int at = 1; at < coloured; at++) {
            if (text.charAt(at) == ' ') {
                styles.set(at, styles.get(at - 1));
            }
        }
        look.layers()
                .forEach(layer -> add(styles, layer.span().start(), layer.span().end(), layer.style()));
        StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
        styles.forEach(style -> spans.add(style, 1));
        if (length > coloured) {
            spans.add(List.of(), length - coloured);
        }
        return spans.create();
    }

    private static boolean same(StyleSpans<Collection<String>> a, StyleSpans<Collection<String>> b) {
        return a.getSpanCount() == b.getSpanCount()
                && IntStream.range(0, a.getSpanCount())
                        .allMatch(i -> a.getStyleSpan(i).equals(b.getStyleSpan(i)));
    }

    private static void add(List<List<String>> styles, int from, int to, String style) {
        List<String> alone = List.of(style);
        for (int at = from; at < Math.min(to, styles.size()); at++) {
            List<String> present = styles.get(at);
            styles.set(
                    at,
                    present.isEmpty()
                            ? alone
                            : Stream.concat(present.stream(), alone.stream()).toList());
        }
    }
}
