package dev.heddle.editor.view;

import static java.util.stream.Collectors.joining;

import dev.heddle.editor.buffer.Buffer;
import javafx.geometry.Bounds;
import javafx.geometry.Point2D;
import javafx.scene.input.InputMethodEvent;
import javafx.scene.input.InputMethodRequests;
import javafx.scene.input.InputMethodTextRun;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Text;

/** What an input method or a dead key has not yet settled on. It lies over the caret, and is no part of the text. */
final class Composing extends StackPane implements InputMethodRequests {
    private final CodeText area;
    private final Buffer buffer;
    private final Text words = new Text();

    Composing(CodeText area, Buffer buffer) {
        this.area = area;
        this.buffer = buffer;
        getStyleClass().add("composing");
        words.getStyleClass().add("tok");
        words.setUnderline(true);
        getChildren().add(words);
        setVisible(false);
        area.setInputMethodRequests(this);
        area.setOnInputMethodTextChanged(this::take);
        area.focusedProperty().subscribe((_, _) -> setVisible(false));
    }

    private void take(InputMethodEvent event) {
        if (!event.getCommitted().isEmpty()) {
            buffer.type(event.getCommitted());
        }
        area.followCaret();
        area.settle();
        words.setText(
                event.getComposed().stream().map(InputMethodTextRun::getText).collect(joining()));
        setVisible(!words.getText().isEmpty());
        Bounds caret = area.caretBox();
        double width = prefWidth(-1);
        resizeRelocate(
                Math.max(0, Math.min(caret.getMinX(), area.getWidth() - width)),
                caret.getMinY(),
                width,
                caret.getHeight());
        event.consume();
    }

    @Override
    public Point2D getTextLocation(int offset) {
        return area.caretOnScreen()
                .map(caret -> new Point2D(caret.getMinX(), caret.getMaxY()))
                .orElse(Point2D.ZERO);
    }

    @Override
    public int getLocationOffset(int x, int y) {
        return 0;
    }

    @Override
    public void cancelLatestCommittedText() {}

    @Override
    public String getSelectedText() {
        return buffer.selectedText();
    }
}
