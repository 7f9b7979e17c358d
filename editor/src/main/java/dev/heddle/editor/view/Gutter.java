package dev.heddle.editor.view;

import dev.heddle.editor.buffer.Buffer;
import dev.heddle.source.Diagnostic;
import dev.heddle.source.Severity;
import dev.heddle.source.Span;
import dev.heddle.view.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.event.Event;
import javafx.geometry.Pos;
import javafx.geometry.VPos;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Text;

/** The numbers and problem marks of the lines in view. */
final class Gutter extends Region {
    private static final double MARK_WIDTH = 15;

    private final CodeText area;
    private final Buffer buffer;
    private final Marks marks;
    private final Text widest = number();
    private final Recycler<Integer, Text> numbers = new Recycler<>(getChildren(), Gutter::number);
    private final Recycler<Severity, StackPane> signs = new Recycler<>(getChildren(), this::sign);

    Gutter(CodeText area, Buffer buffer, Marks marks) {
        this.area = area;
        this.buffer = buffer;
        this.marks = marks;
        getStyleClass().add("gutter");
        setManaged(false);
        widest.setVisible(false);
        widest.setManaged(false);
        getChildren().add(widest);
        Widgets.clip(this);
        // The text takes these as if they were at the start of its line.
        Stream.of(
                        MouseEvent.MOUSE_PRESSED,
                        MouseEvent.DRAG_DETECTED,
                        MouseEvent.MOUSE_DRAGGED,
                        MouseEvent.MOUSE_RELEASED,
                        MouseEvent.MOUSE_CLICKED)
                .forEach(type -> addEventHandler(type, this::passOn));
    }

    private void passOn(Event event) {
        area.fireEvent(event.copyFor(area, area));
        event.consume();
    }

    private static Text number() {
        Text number = new Text();
        number.getStyleClass().add("gutter-number");
        number.setTextOrigin(VPos.CENTER);

        return number;
    }

    /** With room for the last line's number. */
    double widthNeeded() {
        widest.setText(
                "0".repeat(Math.max(2, Integer.toString(buffer.lines().count()).length())));
        return snappedLeftInset() + MARK_WIDTH + widest.prefWidth(-1) + snappedRightInset();
    }

    void show(List<ShownLine> lines) {
        List<Text> placed = numbers.nodesFor(
                lines.stream().map(line -> line.index() + 1).toList(),
                (node, number) -> node.setText(number.toString()));
        List<ShownLine> marked = new ArrayList<>();
        List<Severity> severities = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            ShownLine line = lines.get(i);
            Text number = placed.get(i);
            number.setLayoutX(snapPositionX(getWidth() - snappedRightInset() - number.prefWidth(-1)));
            number.setLayoutY(snapPositionY(line.y() + line.height() / 2));
            List<Diagnostic> problems = marks.problemsOn(line.span());
            if (!problems.isEmpty()) {
                marked.add(line);
                severities.add(problems.getFirst().severity());
            }
        }
        List<StackPane> shown = signs.nodesFor(severities, (sign, severity) -> {
            sign.getChildren().setAll(Widgets.sign(severity));
            sign.applyCss();
        });
        for (int i = 0; i < shown.size(); i++) {
            ShownLine line = marked.get(i);
            shown.get(i).setUserData(line.span());
            shown.get(i).resizeRelocate(snappedLeftInset(), line.y(), MARK_WIDTH, line.height());
        }
    }

    private StackPane sign() {
        StackPane sign = new StackPane();
        sign.getStyleClass().add("gutter-mark");
        sign.setAlignment(Pos.CENTER_LEFT);
        // A tooltip is a window with a scene of its own, and so is made only when the mouse comes.
        sign.setOnMouseEntered(_ ->
                Tooltip.install(sign.getChildren().getFirst(), new Tooltip(Marks.describe(marks.problemsOn((Span)
                        sign.getUserData())))));
        return sign;
    }
}
