package dev.heddle.editor.view;

import static java.util.stream.Collectors.joining;

import dev.heddle.editor.language.Highlight;
import dev.heddle.editor.language.Highlighter;
import dev.heddle.load.Language;
import dev.heddle.source.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.geometry.VPos;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.fxmisc.richtext.TextExt;

/**
 * Gives the lines in view their colours, squiggles and shade. The styles are in the nodes alone: in the document, each
 * would be a change that has the library build its line anew and measure all the others.
 */
final class Styler {
    private static final PseudoClass CURRENT_STEP = PseudoClass.getPseudoClass("current-step");

    private final CodeText area;
    private final Language language;
    private final Marks marks;

    private record Layer(Span span, String style) {}

    /** All but its text that decides how a line looks. The layers count from its start. */
    private record Look(boolean inBlockScalar, List<Layer> layers) {}

    Styler(CodeText area, Language language, Marks marks) {
        this.area = area;
        this.language = language;
        this.marks = marks;
    }

    /** Of a line that is being built. The library does not say which it is, so {@link #restyle} mends a wrong guess. */
    void dress(TextFlow line) {
        String text = textOf(line);
        int index = area.getCurrentParagraph();
        Look look = new Look(false, List.of());
        if (index < area.getParagraphs().size() && text.equals(area.getText(index))) {
            Span own = area.spanOf(index);
            look = look(
                    own,
                    Highlighter.inBlockScalars(language, area::getText, index, index)
                            .get(0),
                    layers(own));
        }
        dress(line, look);
    }

    void restyle(List<ShownLine> lines) {
        if (lines.isEmpty()) {
            return;
        }
        int first = lines.getFirst().index();
        List<Layer> layers = layers(
                new Span(lines.getFirst().span().start(), lines.getLast().span().end()));
        BitSet inBlocks = Highlighter.inBlockScalars(
                language, area::getText, first, lines.getLast().index());
        for (ShownLine line : lines) {
            TextFlow node = line.node();
            Look look = look(line.span(), inBlocks.get(line.index() - first), layers);

            boolean inStep = marks.hasStepOn(line.span());
            // The first line may have been built before this was listening, and then has no look.
            if (!look.equals(node.getUserData())) {
                dress(node, look);
            } else if (inStep == node.getPseudoClassStates().contains(CURRENT_STEP)) {
                continue;
            }
            node.pseudoClassStateChanged(CURRENT_STEP, inStep);
            node.applyCss();
        }
    }

    private static String textOf(TextFlow line) {
        return runs(line).map(Text::getText).collect(joining());
    }

    /** A line's other children are the caret, the selection and the marks, whose order matters. */
    private static Stream<TextExt> runs(TextFlow line) {
        return line.getChildren().stream().filter(TextExt.class::isInstance).map(TextExt.class::cast);
    }

    private void dress(TextFlow line, Look look) {
        String text = textOf(line);
        List<TextExt> old = runs(line).toList();
        int place = old.isEmpty() ? 0 : line.getChildren().indexOf(old.getFirst());
        line.getChildren().remove(place, place + old.size());
        line.getChildren().addAll(place, runs(text, look));
        line.setUserData(look);
    }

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
        List<Layer> layers = new ArrayList<>();
        for (Marks.Squiggle problem : marks.problems) {
            if (overlap(problem.span(), within)) {
                layers.add(new Layer(
                        problem.span(),
                        "squiggle-" + problem.diagnostic().severity().word()));
            }
        }
        marks.matches.stream()
                .filter(span -> overlap(span, within))
                .forEach(span -> layers.add(new Layer(span, "match")));
        marks.brackets.forEach(span -> layers.add(new Layer(span, "bracket")));
        return layers;
    }

    private static boolean overlap(Span a, Span b) {
        return a.start() <= b.end() && b.start() <= a.end();
    }

    private List<TextExt> runs(String text, Look look) {
        int coloured = Math.min(text.length(), Highlighter.MAX_HIGHLIGHTED_LENGTH);
        List<List<String>> styles = new ArrayList<>(Collections.nCopies(coloured, List.of()));
        for (Highlight highlight : Highlighter.line(language, text, look.inBlockScalar())) {
            add(styles, highlight.span(), "tok-" + highlight.role().name().toLowerCase(Locale.ROOT));
        }
        // A space has no colour to show, and each run is a node to style and lay out.
        for (int at = 1; at < coloured; at++) {
            if (text.charAt(at) == ' ') {
                styles.set(at, styles.get(at - 1));
            }
        }
        look.layers().forEach(layer -> add(styles, layer.span(), layer.style()));
        List<TextExt> runs = new ArrayList<>();
        int start = 0;
        for (int at = 1; at <= coloured; at++) {
            if (at == coloured || !styles.get(at).equals(styles.get(start))) {
                runs.add(run(text.substring(start, at), styles.get(start)));
                start = at;
            }
        }
        // An empty line needs a run too, for its height.
        if (start < text.length() || runs.isEmpty()) {
            runs.add(run(text.substring(start), List.of()));
        }
        return runs;
    }

    private static TextExt run(String text, List<String> styles) {
        TextExt run = new TextExt(text);
        run.setTextOrigin(VPos.TOP);
        run.getStyleClass().add("tok");
        run.getStyleClass().addAll(styles);
        return run;
    }

    private static void add(List<List<String>> styles, Span span, String style) {
        List<String> alone = List.of(style);
        for (int at = span.start(); at < Math.min(span.end(), styles.size()); at++) {
            List<String> present = styles.get(at);
            styles.set(
                    at,
                    present.isEmpty()
                            ? alone
                            : Stream.concat(present.stream(), alone.stream()).toList());
        }
    }
}
