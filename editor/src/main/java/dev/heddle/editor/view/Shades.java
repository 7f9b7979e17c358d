package dev.heddle.editor.view;

import dev.heddle.editor.buffer.Buffer;
import dev.heddle.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import javafx.geometry.Rectangle2D;
import javafx.scene.Group;
import javafx.scene.shape.Rectangle;

/** What lies behind the text: the caret's line, the chosen step, matches, the bracket's partner and the selection. */
final class Shades extends Group {
    /** Shows that the line's break is selected too. */
    private static final double BREAK_WIDTH = 5;

    private final CodeText area;
    private final Buffer buffer;
    private final Marks marks;
    private final Layer caretLine = new Layer("caret-line");
    private final Layer steps = new Layer("current-step");
    private final Layer matches = new Layer("match");
    private final Layer brackets = new Layer("bracket");
    private final Layer selection = new Layer("selection");

    Shades(CodeText area, Buffer buffer, Marks marks) {
        this.area = area;
        this.buffer = buffer;
        this.marks = marks;
    }

    void show(List<ShownLine> lines) {
        caretLine.show(across(lines, line -> area.isFocused() && line.touches(buffer.caret())));
        steps.show(across(lines, marks::hasStepOn));
        matches.show(behind(lines, marks.matches));
        brackets.show(behind(lines, marks.brackets));
        Span selected = buffer.selection();
        List<Rectangle2D> boxes = behind(lines, List.of(selected));
        for (ShownLine line : lines) {
            if (selected.start() <= line.span().end() && line.span().end() < selected.end()) {
                boxes.add(new Rectangle2D(area.left() + line.width(), line.y(), BREAK_WIDTH, line.height()));
            }
        }
        selection.show(boxes);
    }

    private List<Rectangle2D> across(List<ShownLine> lines, Predicate<Span> shaded) {
        return lines.stream()
                .filter(line -> shaded.test(line.span()))
                .map(line -> new Rectangle2D(0, line.y(), area.getWidth(), line.height()))
                .toList();
    }

    private List<Rectangle2D> behind(List<ShownLine> lines, List<Span> spans) {
        Span all = lines.getFirst().span().through(lines.getLast().span());
        List<Span> near = spans.stream().filter(all::touches).toList();
        List<Rectangle2D> boxes = new ArrayList<>();
        for (ShownLine line : near.isEmpty() ? List.<ShownLine>of() : lines) {
            near.stream().filter(area.inView(line)::touches).forEach(span -> boxes.addAll(area.boxesOf(line, span)));
        }
        return boxes;
    }

    private final class Layer {
        private final Recycler<Rectangle2D, Rectangle> patches;

        Layer(String style) {
            Group layer = new Group();
            getChildren().add(layer);
            patches = new Recycler<>(layer.getChildren(), () -> {
                Rectangle patch = new Rectangle();
                patch.getStyleClass().add(style);
                return patch;
            });
        }

        void show(List<Rectangle2D> boxes) {
            patches.nodesFor(boxes, (patch, box) -> {
                double x = area.snapPositionX(box.getMinX());
                patch.setX(x);
                patch.setY(box.getMinY());
                patch.setWidth(area.snapPositionX(box.getMaxX()) - x);
                patch.setHeight(box.getHeight());
            });
        }
    }
}
