package dev.heddle.editor.view;

import dev.heddle.editor.buffer.Buffer;
import dev.heddle.editor.buffer.Stops;
import dev.heddle.source.Span;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.geometry.Point2D;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.util.Duration;

/** Selecting with the mouse. After a double click a drag goes by words, and after a triple one by lines. */
final class Pointer {
    private static final Duration BETWEEN_SCROLLS = Duration.millis(40);

    private final CodeText area;
    private final Buffer buffer;

    /** Runs while the mouse is held outside, where it sends no events. */
    private final Timeline scrolling = new Timeline(new KeyFrame(BETWEEN_SCROLLS, _ -> scroll()));

    private Point2D place = Point2D.ZERO;
    private Span first = Span.START;
    private int clicks;
    private boolean selecting;

    Pointer(CodeText area, Buffer buffer) {
        this.area = area;
        this.buffer = buffer;
        scrolling.setCycleCount(Animation.INDEFINITE);
    }

    void listen() {
        area.addEventHandler(MouseEvent.MOUSE_PRESSED, this::press);
        area.addEventHandler(MouseEvent.MOUSE_DRAGGED, this::drag);
        area.addEventHandler(MouseEvent.MOUSE_RELEASED, _ -> scrolling.stop());
        area.focusedProperty().subscribe((_, _) -> scrolling.stop());
    }

    private void press(MouseEvent event) {
        area.requestFocus();
        selecting = event.getButton() == MouseButton.PRIMARY;
        if (selecting) {
            place = new Point2D(event.getX(), event.getY());
            clicks = event.getClickCount();
            first = event.isShiftDown() ? Span.at(buffer.anchor()) : pointedAt();
            extend();
        }
        event.consume();
    }

    private void drag(MouseEvent event) {
        if (!selecting || event.isStillSincePress()) {
            return;
        }
        place = new Point2D(event.getX(), event.getY());
        extend();
        if (area.getLayoutBounds().contains(place)) {
            scrolling.stop();
        } else {
            scrolling.play();
        }
    }

    private void scroll() {
        extend();
        area.followCaret();
    }

    private Span pointedAt() {
        int offset = area.offsetAt(place.getX(), place.getY());
        return switch (clicks) {
            case 0, 1 -> Span.at(offset);
            case 2 -> Stops.wordAround(buffer.lines(), offset);
            default -> Stops.lineAround(buffer.lines(), offset);
        };
    }

    private void extend() {
        Span now = pointedAt();
        if (now.start() < first.start()) {
            buffer.select(first.end(), now.start());
        } else {
            buffer.select(first.start(), Math.max(first.end(), now.end()));
        }
    }
}
