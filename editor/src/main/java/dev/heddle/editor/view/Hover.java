package dev.heddle.editor.view;

import dev.heddle.editor.language.Navigation;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.util.Duration;

/** The problems and the help for the place that the mouse rests on. */
final class Hover {
    private static final Duration DELAY = Duration.millis(300);

    private final CodeView view;
    private final Marks marks;
    private final Node completion;
    private final PauseTransition resting = new PauseTransition(DELAY);
    private final Tooltip tip = new Tooltip();

    /** It keeps out of the way of the completion list. */
    Hover(CodeView view, Marks marks, Node completion) {
        this.view = view;
        this.marks = marks;
        this.completion = completion;
        tip.getStyleClass().add("hover");
        CodeText area = view.area();
        area.addEventHandler(MouseEvent.MOUSE_MOVED, event -> {
            hide();
            resting.setOnFinished(_ -> showAt(event.getX(), event.getY()));
            resting.play();
        });
        Stream.of(MouseEvent.MOUSE_EXITED, MouseEvent.MOUSE_PRESSED, ScrollEvent.SCROLL, KeyEvent.KEY_PRESSED)
                .forEach(type -> area.addEventFilter(type, _ -> hide()));
    }

    private void showAt(double x, double y) {
        CodeText area = view.area();
        Point2D onScreen = area.localToScreen(x, y + 14);
        if (onScreen != null) {
            area.characterAt(x, y).ifPresent(offset -> show(offset, onScreen.getX(), onScreen.getY()));
        }
    }

    void showAtCaret() {
        view.area().caretOnScreen().ifPresent(caret -> show(view.buffer().caret(), caret.getMinX(), caret.getMaxY()));
    }

    private void show(int offset, double screenX, double screenY) {
        String words = (Marks.describe(marks.problemsAt(offset)) + "\n\n"
                        + view.checked()
                                .flatMap(now -> Navigation.help(now, offset))
                                .orElse(""))
                .strip();
        if (!words.isEmpty() && !completion.isVisible()) {
            tip.setText(words);
            tip.show(view.area(), screenX, screenY);
        }
    }

    void hide() {
        resting.stop();
        tip.hide();
    }
}
