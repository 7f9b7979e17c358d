package dev.heddle.editor.buffer;

import dev.heddle.editor.edit.TextEdit;
import dev.heddle.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One file's text as it is edited. An edit leaves the caret at its end. */
public final class Buffer {
    private final List<Consumer<TextEdit>> editActions = new ArrayList<>();
    private final List<Runnable> moveActions = new ArrayList<>();
    private History history = new History();
    private Lines lines;
    private int anchor;
    private int caret;

    public Buffer(String initial) {
        lines = Lines.of(initial);
    }

    public Lines lines() {
        return lines;
    }

    public String text() {
        return lines.text();
    }

    public int caret() {
        return caret;
    }

    /** The end of the selection that stays where it is. */
    public int anchor() {
        return anchor;
    }

    public Span selection() {
        return new Span(Math.min(anchor, caret), Math.max(anchor, caret));
    }

    public String selectedText() {
        return text().substring(selection().start(), selection().end());
    }

    /** The action hears of each edit once the text and the caret have changed. */
    public void onEdit(Consumer<TextEdit> action) {
        editActions.add(action);
    }

    /** The action hears of each move of the caret, and of each edit. */
    public void onMove(Runnable action) {
        moveActions.add(action);
    }

    public void moveTo(int offset) {
        select(offset, offset);
    }

    /** Both are held to the text. */
    public void select(int newAnchor, int newCaret) {
        history.endStep();
        anchor = Math.clamp(newAnchor, 0, text().length());
        caret = Math.clamp(newCaret, 0, text().length());
        moveActions.forEach(Runnable::run);
    }

    /** As one step of undo. */
    public void apply(TextEdit edit) {
        history.endStep();
        type(edit);
        history.endStep();
    }

    /** As a key does, so that undo may take it back with the keys before it. Any line end becomes a line feed. */
    public void type(TextEdit typed) {
        TextEdit edit =
                new TextEdit(typed.span(), typed.text().replace("\r\n", "\n").replace('\r', '\n'));
        String removed = text().substring(edit.span().start(), edit.span().end());
        if (removed.equals(edit.text())) {
            moveTo(edit.span().end());
        } else {
            history.add(edit, removed);
            change(edit);
        }
    }

    /** In place of the selection. */
    public void type(String text) {
        type(new TextEdit(selection(), text));
    }

    public void undo() {
        history.undo().ifPresent(this::change);
    }

    public void redo() {
        history.redo().ifPresent(this::change);
    }

    /** Takes another's text, selection and history. That one must not be edited again. */
    public void takeOver(Buffer other) {
        history = other.history;
        if (!text().equals(other.text())) {
            change(TextEdit.between(text(), other.text()));
        }
        select(other.anchor, other.caret);
    }

    private void change(TextEdit edit) {
        lines = lines.after(edit);
        caret = edit.span().start() + edit.text().length();
        anchor = caret;
        editActions.forEach(action -> action.accept(edit));
        moveActions.forEach(Runnable::run);
    }
}
