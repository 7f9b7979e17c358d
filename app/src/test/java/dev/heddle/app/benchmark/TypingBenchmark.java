package dev.heddle.app.benchmark;

import dev.heddle.editor.buffer.Lines;
import dev.heddle.editor.language.Highlight;
import dev.heddle.editor.language.Highlighter;
import dev.heddle.editor.view.CodeView;
import dev.heddle.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.paint.Color;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** From a key to the rendered frame that has its line in colour, while checking and completion go on as usual. */
public final class TypingBenchmark {
    private static final long BETWEEN_KEYS_MS = 70;
    private static final int KEYS = 100;

    private TypingBenchmark() {}

    /** Arguments are the only samples to time, such as {@code YAML}. */
    public static void main(String[] args) {
        Bench.run(() -> {
            List<Sample> samples = args.length == 0
                    ? List.of(Sample.values())
                    : Stream.of(args).map(Sample::valueOf).toList();
            for (Sample sample : samples) {
                type(sample, 5_000, 3 * KEYS / samples.size(), 0, _ -> {});
            }
            for (Sample sample : samples) {
                for (int lines : List.of(5_000, 50_000)) {
                    String what = sample.file + ", " + Figures.count(lines, "lines");
                    type(sample, lines, KEYS, BETWEEN_KEYS_MS, times -> {
                        Figures.print("key to colour, " + what, times, lines == 5_000 ? 16 : 50);
                        Figures.printHeap(what);
                    });
                }
            }
        });
    }

    interface Report {
        void of(List<Bench.Time> times) throws InterruptedException;
    }

    static void type(Sample sample, int lines, int keys, long pauseMs, Report report) throws Exception {
        try (Bench bench = new Bench(sample.files(lines), sample.file)) {
            CodeView code = bench.checkedCode();
            Bench.act(() -> code.select(Span.at(sample.placeToType(lines))));
            bench.await("the caret's line is in colour", () -> isColoured(code));
            String typed = sample.typed(lines) + "\b".repeat(8);
            List<Bench.Time> times = new ArrayList<>();
            for (int i = 0; i < keys; i++) {
                char key = typed.charAt(i % typed.length());
                int before = Bench.ui(() -> code.text().length());
                times.add(bench.time(
                        "key " + i + " in " + sample.file + " is in colour",
                        () -> bench.type(key),
                        () -> code.text().length() != before && isColoured(code)));
                Thread.sleep(pauseMs);
            }
            bench.timeSeen("a typed letter is drawn", code, () -> bench.type('x'), () -> isColoured(code));
            report.of(times);
        }
    }

    /** Whether the nodes of the caret's line spell it, each in the style that its part calls for. */
    private static boolean isColoured(CodeView code) {
        Lines lines = code.buffer().lines();
        int index = lines.lineOf(code.buffer().caret());
        String line = lines.line(index);
        TextFlow flow = (TextFlow) ((Parent) code.area().lookup(".code-lines"))
                .getChildrenUnmodifiable().stream()
                        .filter(node -> lines.lineOf(code.area().offsetAt(0, node.getLayoutY() + 4)) == index)
                        .findFirst()
                        .orElse(null);
        if (flow == null) {
            return false;
        }
        StringBuilder spelt = new StringBuilder();
        List<Text> byColumn = new ArrayList<>();
        for (Node node : flow.getChildren()) {
            if (node instanceof Text text) {
                spelt.append(text.getText());
                byColumn.addAll(Collections.nCopies(text.getText().length(), text));
            }
        }
        return line.stripTrailing().equals(spelt.toString().stripTrailing())
                && Highlighter.line(code.language(), line, false).stream()
                        .allMatch(part -> IntStream.range(
                                        part.span().start(), part.span().end())
                                .allMatch(at -> line.charAt(at) == ' ' || isPainted(byColumn.get(at), part.role())));
    }

    private static boolean isPainted(Text text, Highlight.Role role) {
        return text.getPseudoClassStates()
                        .contains(PseudoClass.getPseudoClass(role.name().toLowerCase(Locale.ROOT)))
                && !text.getFill().equals(Color.BLACK);
    }
}
