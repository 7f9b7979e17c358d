package dev.heddle.editor.view;

import dev.heddle.editor.language.Highlight;
import dev.heddle.editor.language.Highlighter;
import dev.heddle.load.Language;
import dev.heddle.source.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/** Gives the lines near the viewport their colours, squiggles and marks, and touches only those that change. */
final class Styler {
    private static final int LINES_AROUND_VIEW = 60;
    private static final double MIN_LINE_HEIGHT = 11;

    private final CodeText area;
    private final Language language;
    private final Marks marks;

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
        int first = Math.clamp(top - (long) LINES_AROUND_VIEW, 0, count - 1);
        int last = Math.min(count - 1, top + (int) (area.getHeight() / MIN_LINE_HEIGHT) + LINES_AROUND_VIEW);
        int start = area.getAbsolutePosition(first, 0);
        Span all = new Span(start, area.getAbsolutePosition(last, area.getParagraphLength(last)));
        List<Layer> layers = layers(all);
        for (int index = first; index <= last; index++) {
            Span line = new Span(start, start + area.getParagraphLength(index));
            style(index, line, layers);
            start = line.end() + 1;
        }
    }

    private record Layer(Span span, String style) {}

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

    private void style(int index, Span line, List<Layer> layers) {
        List<String> lineStyle =
                marks.steps.stream().anyMatch(step -> overlap(step, line)) ? List.of("current-step") : List.of();
        if (!List.copyOf(area.getParagraph(index).getParagraphStyle()).equals(lineStyle)) {
            area.setParagraphStyle(index, lineStyle);
        }
        int length = line.end() - line.start();
        if (length == 0) {
            return;
        }
        int styled = Math.min(length, Highlighter.MAX_HIGHLIGHTED_LENGTH);
        List<List<String>> styles = new ArrayList<>(Collections.nCopies(styled, List.of()));
        for (Highlight highlight : Highlighter.line(language, area::getText, index)) {
            add(
                    styles,
                    highlight.span().start(),
                    highlight.span().end(),
                    "tok-" + highlight.role().name().toLowerCase(Locale.ROOT));
        }
        for (Layer layer : layers) {
            if (overlap(layer.span(), line)) {
                // A mark at the very end of a line, or of no width, still needs a character to lie under.
                int from = Math.clamp(layer.span().start() - (long) line.start(), 0, length - 1);
                add(styles, from, Math.max(from + 1, layer.span().end() - line.start()), layer.style());
            }
        }
        StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
        styles.forEach(style -> spans.add(style, 1));
        if (length > styled) {
            spans.add(List.of(), length - styled);
        }
        StyleSpans<Collection<String>> wanted = spans.create();
        if (!same(wanted, area.getStyleSpans(index))) {
            area.setStyleSpans(index, 0, wanted);
        }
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
