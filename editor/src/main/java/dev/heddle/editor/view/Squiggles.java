package dev.heddle.editor.view;

import dev.heddle.source.Severity;
import dev.heddle.source.Span;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.shape.Polyline;

/** The lines under the problems in view. */
final class Squiggles extends Group {
    private static final double HALF_WAVE = 2.5;
    private static final double WAVE_HEIGHT = 2;
    private static final double ABOVE_BOTTOM = 3;

    private record Wave(Severity severity, double width) {}

    private final CodeText area;
    private final Marks marks;
    private final Recycler<Wave, Polyline> nodes = new Recycler<>(getChildren(), Polyline::new);

    Squiggles(CodeText area, Marks marks) {
        this.area = area;
        this.marks = marks;
    }

    void show(List<ShownLine> lines) {
        Span all = lines.getFirst().span().through(lines.getLast().span());
        List<Marks.Squiggle> near = marks.problems.stream()
                .filter(problem -> all.touches(problem.span()))
                .toList();
        List<Wave> waves = new ArrayList<>();
        List<Rectangle2D> places = new ArrayList<>();
        for (ShownLine line : near.isEmpty() ? List.<ShownLine>of() : lines) {
            Span inView = area.inView(line);
            for (Marks.Squiggle problem : near) {
                if (inView.touches(problem.span()) && inView.start() < inView.end()) {
                    // A mark at the very end of a line, or of no width, still needs a character to lie under.
                    int from = Math.clamp(problem.span().start(), inView.start(), inView.end() - 1);
                    int to = Math.clamp(problem.span().end(), from + 1, inView.end());
                    for (Rectangle2D box : area.boxesOf(line, new Span(from, to))) {
                        waves.add(new Wave(problem.diagnostic().severity(), box.getWidth()));
                        places.add(box);
                    }
                }
            }
        }
        List<Polyline> drawn = nodes.nodesFor(waves, Squiggles::draw);
        for (int i = 0; i < drawn.size(); i++) {
            drawn.get(i).setLayoutX(places.get(i).getMinX());
            drawn.get(i).setLayoutY(places.get(i).getMaxY() - ABOVE_BOTTOM);
        }
    }

    private static void draw(Polyline node, Wave wave) {
        double height = wave.severity() == Severity.INFO ? 0 : WAVE_HEIGHT;
        int turns = height == 0 ? 1 : (int) Math.max(1, Math.round(wave.width() / HALF_WAVE));
        List<Double> points = new ArrayList<>();
        for (int turn = 0; turn <= turns; turn++) {
            points.add(wave.width() * turn / turns);
            points.add(turn % 2 == 0 ? height : 0);
        }
        node.getPoints().setAll(points);
        String style = "squiggle-" + wave.severity().word();
        if (!node.getStyleClass().contains(style)) {
            node.getStyleClass().setAll(style);
            node.applyCss();
        }
    }
}
