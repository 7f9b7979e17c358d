package dev.heddle.app.benchmark;

import dev.heddle.editor.view.CodeView;
import dev.heddle.source.Span;
import dev.heddle.visualizer.view.DrawingPane;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;

/** From the last key to the rendered frame that has its squiggle and its problem, or the tree of the new text. */
public final class FeedbackBenchmark {
    private static final double BUDGET_MS = 150;
    private static final long BETWEEN_KEYS_MS = 60;
    private static final int WARM_UPS = 40;
    private static final int RUNS = 20;

    private FeedbackBenchmark() {}

    /** Arguments are the only parts to time: samples, such as {@code YAML}, or {@code TREE}. */
    public static void main(String[] args) {
        Predicate<String> wanted = part -> args.length == 0 || List.of(args).contains(part);
        Bench.run(() -> {
            for (Sample sample : Sample.values()) {
                if (wanted.test(sample.name())) {
                    misspell(sample, 5_000, WARM_UPS, RUNS, BUDGET_MS);
                    misspell(sample, 50_000, 1, 5, Figures.NO_BUDGET);
                }
            }
            if (wanted.test("TREE")) {
                race("8 different operations", 8, caller -> 100 + 10 * caller, BUDGET_MS);
                race("8 alike operations", 8, _ -> 100, BUDGET_MS);
                race("80 alike operations", 80, _ -> 100, Figures.NO_BUDGET);
            }
        });
    }

    private static void misspell(Sample sample, int lines, int warmUps, int runs, double budgetMs) throws Exception {
        try (Bench bench = new Bench(sample.files(lines), sample.file)) {
            CodeView code = bench.checkedCode();
            Bench.act(() -> code.select(Span.at(sample.placeToMisspell(lines))));
            // Beside a book the panel starts folded.
            Bench.act(() -> ((ButtonBase) bench.find(".bottom-panel .panel-tab")).fire());
            Node problems = Bench.ui(() -> bench.find("#problems"));
            bench.await(
                    "the problems are in view", () -> problems.getLayoutBounds().getHeight() > 0);
            List<Bench.Time> times = new ArrayList<>();
            for (int i = 0; i < warmUps + runs; i++) {
                Thread.sleep(BETWEEN_KEYS_MS);
                times.add(bench.timeSeen(
                        "the mistake has a squiggle and is listed",
                        problems,
                        () -> bench.type('q'),
                        () -> code.checked().isPresent()
                                && code.lookup(".squiggle-error") != null
                                && problems.lookup(".problem") != null));
                bench.time(
                        "the mended text has no squiggle",
                        () -> bench.type('\b'),
                        () -> code.checked().isPresent() && code.lookup(".squiggle-error") == null);
            }
            Figures.print(
                    "key to diagnostics, " + sample.file + ", " + Figures.count(lines, "lines"),
                    times.subList(warmUps, times.size()),
                    budgetMs);
        }
    }

    /** Each key renames the sale, which the tree's first step shows. */
    private static void race(String what, int callers, IntUnaryOperator amount, double budgetMs) throws Exception {
        String text = Sample.race(callers, amount);
        try (Bench bench = new Bench(Map.of("refunds.book", Sample.REFUNDS, "race.yaml", text), "race.yaml")) {
            CodeView code = bench.checkedCode();
            bench.await(
                    "the first tree is drawn", () -> bench.drawn("#branch-tree").contains("N-a"));
            int place = text.indexOf("N-a") + 2;
            DrawingPane tree = (DrawingPane) Bench.ui(() -> bench.find("#branch-tree"));
            List<Bench.Time> times = new ArrayList<>();
            for (int i = 0; i < WARM_UPS + RUNS; i++) {
                char letter = (char) ('b' + i % 20);
                Bench.act(() -> code.select(new Span(place, place + 1)));
                Thread.sleep(BETWEEN_KEYS_MS);
                times.add(bench.timeSeen(
                        "the tree is of the new text",
                        tree,
                        () -> bench.type(letter),
                        () -> Bench.drawn(tree).contains("N-" + letter)));
            }
            Figures.print("key to a fresh tree, " + what, times.subList(WARM_UPS, times.size()), budgetMs);
        }
    }
}
