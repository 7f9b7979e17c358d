package dev.heddle.editor.view;

import dev.heddle.editor.buffer.Buffer;
import dev.heddle.editor.edit.TextEdit;
import dev.heddle.editor.language.Comments;
import dev.heddle.editor.language.Indentation;
import dev.heddle.source.Span;
import java.util.function.UnaryOperator;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** The keys and commands that change lines: a line break, indenting, and commenting out. */
final class Editing {
    private final CodeView view;
    private final Buffer buffer;

    Editing(CodeView view) {
        this.view = view;
        this.buffer = view.buffer();
    }

    void onKey(KeyEvent event) {
        if (event.isShortcutDown() || event.isControlDown() || event.isAltDown()) {
            return;
        }
        if (event.getCode() == KeyCode.ENTER) {
            buffer.type(Indentation.lineBreak(view.language(), view.text(), view.selection()));
            view.area().followCaret();
            event.consume();
        } else if (event.getCode() == KeyCode.TAB) {
            String step = Indentation.step(
                    view.language(), view.text(), view.selection().start());
            if (event.isShiftDown()) {
                changeLines(lines -> Indentation.shallower(lines, step));
            } else if (buffer.selectedText().contains("\n")) {
                changeLines(lines -> Indentation.deeper(lines, step));
            } else {
                buffer.type(step);
            }
            view.area().followCaret();
            event.consume();
        }
    }

    void toggleComment() {
        if (Comments.existIn(view.language())) {
            changeLines(Comments::toggled);
        }
    }

    /** Changes every line that the selection touches, and keeps the selection on the same text. */
    private void changeLines(UnaryOperator<String> change) {
        String text = view.text();
        Span selection = view.selection();
        int start = text.lastIndexOf('\n', selection.start() - 1) + 1;
        int end = text.indexOf('\n', Math.max(selection.start(), selection.end() - 1));
        String before = text.substring(start, end < 0 ? text.length() : end);
        String after = change.apply(before);
        view.apply(new TextEdit(new Span(start, start + before.length()), after));
        int newEnd = Math.max(start, selection.end() + after.length() - before.length());
        buffer.select(selection.start() == selection.end() ? newEnd : start, newEnd);
    }
}
