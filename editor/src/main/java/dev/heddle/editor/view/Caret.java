package dev.heddle.editor.view;

import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.geometry.Bounds;
import javafx.scene.shape.Rectangle;
import javafx.util.Duration;

/** It blinks while its text has the focus, and stays lit while it moves. */
final class Caret extends Rectangle {
    private static final double WIDTH = 2;
    private static final Duration BLINK = Duration.millis(500);

    private final CodeText area;
    private final Timeline blinking = new Timeline(new KeyFrame(BLINK, _ -> setVisible(!isVisible())));

    Caret(CodeText area) {
        this.area = area;
        getStyleClass().add("caret");
        blinking.setCycleCount(Animation.INDEFINITE);
        area.focusedProperty().subscribe(_ -> light());
    }

    void show() {
        Bounds box = area.caretBox();
        double x = area.snapPositionX(box.getMinX() - WIDTH / 2);
        double y = box.getMinY() + 1;
        if (x != getX() || y != getY()) {
            light();
        }
        setX(x);
        setY(y);
        setWidth(WIDTH);
        setHeight(box.getHeight() - 2);
    }

    private void light() {
        setVisible(area.isFocused());
        blinking.stop();
        if (area.isFocused()) {
            blinking.play();
        }
    }

    /** A running animation would keep a closed tab in memory. */
    void dispose() {
        blinking.stop();
    }
}
