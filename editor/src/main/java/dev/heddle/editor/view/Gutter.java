package dev.heddle.editor.view;

import static java.util.stream.Collectors.toSet;

import dev.heddle.source.Diagnostic;
import dev.heddle.source.Severity;
import dev.heddle.view.Widgets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javafx.event.Event;
import javafx.geometry.Pos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Text;

/**
 * The numbers and problem marks of the lines in view. They stand beside the lines and not in them, where the library
 * would build all those below a line break anew.
 */
final class Gutter extends Region {
    private static final double MARK_WIDTH = 15;

    private final CodeText area;
    private final Marks marks;
    private final Text widest = number();
    private final Map<Integer, Text> numbers = new HashMap<>();
    private final Map<Integer, StackPane> signs = new HashMap<>();

    Gutter(CodeText area, Marks marks) {
        this.area = area;
        this.marks = marks;
        getStyleClass().add("gutter");
        setManaged(false);
        widest.setVisible(false);
        Widgets.clip(this);
        // The text takes these as if they were at the start of its line.
        Stream.of(
                        MouseEvent.MOUSE_PRESSED,
                        MouseEvent.DRAG_DETECTED,
                        MouseEvent.MOUSE_DRAGGED,
                        MouseEvent.MOUSE_RELEASED,
                        MouseEvent.MOUSE_CLICKED)
                .forEach(type -> addEventHandler(type, this::passOn));
        addEventHandler(ScrollEvent.SCROLL, this::passOn);
    }

    private void passOn(Event event) {
        area.fireAtLines(event);
        event.consume();
    }

    private Text number() {
        Text number = new Text();
        number.getStyleClass().add("gutter-number");
        number.setTextOrigin(VPos.CENTER);
        number.setManaged(false);
        getChildren().add(number);
        return number;
    }

    /** With room for the last line's number. */
    double widthNeeded() {
        widest.setText("0"
                .repeat(Math.max(
                        2, Integer.toString(area.getParagraphs().size()).length())));
        return snappedLeftInset() + MARK_WIDTH + widest.prefWidth(-1) + snappedRightInset();
    }

    void show(List<ShownLine> lines) {
        Set<Integer> inView = lines.stream().map(ShownLine::index).collect(toSet());
        Deque<Text> spare = new ArrayDeque<>();
        numbers.entrySet().removeIf(each -> !inView.contains(each.getKey()) && spare.add(each.getValue()));
        Map<Integer, StackPane> unused = new HashMap<>(signs);
        signs.clear();
        for (ShownLine line : lines) {
            Text number = numbers.get(line.index());
            if (number == null) {
                number = spare.isEmpty() ? number() : spare.remove();
                number.setText(Integer.toString(line.index() + 1));
                number.applyCss();
                numbers.put(line.index(), number);
            }
            number.setX(snapPositionX(getWidth() - snappedRightInset() - number.prefWidth(-1)));
            number.setY(snapPositionY(line.y() + line.height() / 2));
            List<Diagnostic> problems = marks.problemsOn(line.span());
            if (!problems.isEmpty()) {
                Severity severity = problems.getFirst().severity();
                StackPane known = unused.get(line.index());
                StackPane sign =
                        known != null && known.getUserData() == severity ? known : sign(line.index(), severity);
                unused.remove(line.index(), sign);
                signs.put(line.index(), sign);
                sign.resizeRelocate(snappedLeftInset(), line.y(), MARK_WIDTH, line.height());
            }
        }
        getChildren().removeAll(spare);
        getChildren().removeAll(unused.values());
    }

    private StackPane sign(int index, Severity severity) {
        Node icon = Widgets.sign(severity);
        StackPane sign = new StackPane(icon);
        sign.getStyleClass().add("gutter-mark");
        sign.setAlignment(Pos.CENTER_LEFT);
        sign.setManaged(false);
        sign.setUserData(severity);
        // A tooltip is a window with a scene of its own, and so is made only when the mouse comes.
        sign.setOnMouseEntered(
                _ -> Tooltip.install(icon, new Tooltip(Marks.describe(marks.problemsOn(area.spanOf(index))))));
        getChildren().add(sign);
        sign.applyCss();
        return sign;
    }
}
