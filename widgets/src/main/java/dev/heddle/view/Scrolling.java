package dev.heddle.view;

import java.util.Objects;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.DoubleProperty;
import javafx.geometry.Bounds;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Control;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** Moves a scroll pane by pixels; its own values are fractions. */
public final class Scrolling {
    private static final double LINE = 24;

    private Scrolling() {}

    /** No further than it takes to show a node with a margin round it, or its start if it is too large. */
    public static void reveal(ScrollPane scroll, Node node, Insets margin) {
        scroll.applyCss();
        scroll.layout();
        Bounds within = scroll.getContent().sceneToLocal(node.localToScene(node.getLayoutBounds()));
        if (within != null) {
            Bounds view = scroll.getViewportBounds();
            Bounds whole = scroll.getContent().getLayoutBounds();
            show(
                    scroll.vvalueProperty(),
                    within.getMinY() - margin.getTop(),
                    within.getMaxY() + margin.getBottom(),
                    view.getHeight(),
                    whole.getHeight());
            show(
                    scroll.hvalueProperty(),
                    within.getMinX() - margin.getLeft(),
                    within.getMaxX() + margin.getRight(),
                    view.getWidth(),
                    whole.getWidth());
        }
    }

    public static void by(ScrollPane scroll, double x, double y) {
        Bounds view = scroll.getViewportBounds();
        Bounds whole = scroll.getContent().getLayoutBounds();
        move(scroll.hvalueProperty(), x, whole.getWidth() - view.getWidth());
        move(scroll.vvalueProperty(), y, whole.getHeight() - view.getHeight());
    }

    /** A scroll pane follows Tab by itself, but not a control that is given the focus by a program. */
    static void followFocus(ScrollPane scroll, @Nullable Node owner) {
        if (owner instanceof Control
                && !owner.isHover()
                && Stream.iterate(owner.getParent(), Objects::nonNull, Node::getParent)
                        .anyMatch(scroll::equals)) {
            Platform.runLater(() -> {
                if (owner.isFocused()) {
                    reveal(scroll, owner, new Insets(8));
                }
            });
        }
    }

    /** By lines and pages; a scroll pane's own keys move it by a small share of what is hidden. */
    static void onKey(ScrollPane scroll, KeyEvent event) {
        double page = scroll.getViewportBounds().getHeight() - LINE;
        double pixels = switch (event.getCode()) {
            case UP -> -LINE;
            case DOWN -> LINE;
            case PAGE_UP -> -page;
            case PAGE_DOWN -> page;
            default -> 0;
        };
        if (pixels != 0 && scroll.equals(event.getTarget())) {
            by(scroll, 0, pixels);
            event.consume();
        }
    }

    private static void show(DoubleProperty position, double from, double to, double view, double whole) {
        double spare = whole - view;
        double now = position.get() * spare;
        move(position, Math.min(from, Math.max(now, to - view)) - now, spare);
    }

    private static void move(DoubleProperty position, double pixels, double spare) {
        if (spare > 0) {
            position.set(Math.clamp(position.get() + pixels / spare, 0, 1));
        }
    }
}
