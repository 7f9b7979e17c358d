package dev.heddle.editor.view;

import dev.heddle.editor.buffer.Buffer;
import dev.heddle.editor.buffer.Lines;
import dev.heddle.editor.buffer.Stops;
import dev.heddle.editor.edit.TextEdit;
import dev.heddle.source.Span;
import java.util.Map;
import java.util.function.ToIntBiFunction;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyEvent;

/** The keys that any text has: typing, moving, deleting, the clipboard and undo. Others go on to the menus. */
public final class Keys {
    private static final boolean ON_MAC = System.getProperty("os.name").startsWith("Mac");

    private final CodeText area;
    private final Buffer buffer;

    /** Where moving up and down aims for, so that a short line on the way does not shift the caret. */
    private double aimX = Double.NaN;

    Keys(CodeText area, Buffer buffer) {
        this.area = area;
        this.buffer = buffer;
        buffer.onMove(() -> aimX = Double.NaN);
        area.addEventHandler(KeyEvent.KEY_TYPED, this::type);
        area.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (takes(event)) {
                event.consume();
            }
        });
    }

    /** Some platforms also report a shortcut's letter. AltGr may come as Ctrl with Alt, and on macOS Alt types. */
    static boolean types(KeyEvent event) {
        String letters = event.getCharacter();
        boolean shortcut =
                event.isMetaDown() || (ON_MAC ? event.isControlDown() : event.isControlDown() != event.isAltDown());
        return !shortcut && !letters.isEmpty() && letters.chars().noneMatch(Character::isISOControl);
    }

    private void type(KeyEvent event) {
        if (types(event)) {
            buffer.type(event.getCharacter());
            area.followCaret();
            event.consume();
        }
    }

    private boolean takes(KeyEvent event) {
        boolean shift = event.isShiftDown();
        if (!event.isControlDown() && !event.isAltDown() && !event.isMetaDown()) {
            return plain(event, shift);
        }
        boolean byWord = ON_MAC
                ? event.isAltDown() && !event.isMetaDown() && !event.isControlDown()
                : event.isControlDown() && !event.isAltDown();
        return (byWord && byWord(event, shift))
                || (event.isShortcutDown() && !event.isAltDown() && shortcut(event, shift));
    }

    private boolean plain(KeyEvent event, boolean shift) {
        Span selected = buffer.selection();
        boolean collapses = !shift && selected.start() < selected.end();
        return switch (event.getCode()) {
            case LEFT, KP_LEFT -> move(collapses ? (_, _) -> selected.start() : Stops::characterBefore, shift);
            case RIGHT, KP_RIGHT -> move(collapses ? (_, _) -> selected.end() : Stops::characterAfter, shift);
            case UP, KP_UP -> moveLines(-1, shift);
            case DOWN, KP_DOWN -> moveLines(1, shift);
            case PAGE_UP -> turnPage(-1, shift);
            case PAGE_DOWN -> turnPage(1, shift);
            case HOME -> move(Stops::home, shift);
            case END -> move(Stops::end, shift);
            case BACK_SPACE -> deleteTo(Stops::codePointBefore);
            case DELETE -> shift ? did(this::cut) : deleteTo(Stops::characterAfter);
            case INSERT -> shift && did(this::paste);
            case CUT -> did(this::cut);
            case COPY -> did(this::copy);
            case PASTE -> did(this::paste);
            default -> false;
        };
    }

    private boolean byWord(KeyEvent event, boolean shift) {
        return switch (event.getCode()) {
            case LEFT, KP_LEFT -> move(Stops::wordBefore, shift);
            case RIGHT, KP_RIGHT -> move(Stops::wordAfter, shift);
            case BACK_SPACE -> deleteTo(Stops::wordBefore);
            case DELETE -> deleteTo(Stops::wordAfter);
            default -> false;
        };
    }

    /** The arrows are as on macOS, where moving by words has another key. */
    private boolean shortcut(KeyEvent event, boolean shift) {
        return switch (event.getCode()) {
            case LEFT -> move(Stops::home, shift);
            case RIGHT -> move(Stops::end, shift);
            case UP -> ON_MAC && move((_, _) -> 0, shift);
            case DOWN -> ON_MAC && move((lines, _) -> lines.text().length(), shift);
            case HOME -> move((_, _) -> 0, shift);
            case END -> move((lines, _) -> lines.text().length(), shift);
            case A -> !shift && did(() -> buffer.select(0, buffer.text().length()));
            case X -> !shift && did(this::cut);
            case C, INSERT -> !shift && did(this::copy);
            case V -> !shift && did(this::paste);
            case Y -> !shift && did(this::redo);
            case Z -> did(shift ? this::redo : this::undo);
            default -> false;
        };
    }

    private static boolean did(Runnable action) {
        action.run();
        return true;
    }

    private boolean move(ToIntBiFunction<Lines, Integer> stop, boolean selecting) {
        int to = stop.applyAsInt(buffer.lines(), buffer.caret());
        buffer.select(selecting ? buffer.anchor() : to, to);
        return did(area::followCaret);
    }

    private boolean moveLines(int count, boolean selecting) {
        double x = Double.isNaN(aimX) ? area.xOf(buffer.caret()) : aimX;
        int line = buffer.lines().lineOf(buffer.caret()) + count;
        move(
                (lines, _) -> line < 0
                        ? 0
                        : line < lines.count()
                                ? area.offsetOn(line, x)
                                : lines.text().length(),
                selecting);
        aimX = x;
        return true;
    }

    private boolean turnPage(int pages, boolean selecting) {
        int count = pages * Math.max(1, (int) (area.getHeight() / area.lineHeight()) - 1);
        area.scrollTo(area.scrollX(), area.scrollY() + count * area.lineHeight());
        return moveLines(count, selecting);
    }

    /** Or the selection, if there is one. */
    private boolean deleteTo(ToIntBiFunction<Lines, Integer> stop) {
        int caret = buffer.caret();
        int other = buffer.anchor() != caret ? buffer.anchor() : stop.applyAsInt(buffer.lines(), caret);
        buffer.type(new TextEdit(new Span(Math.min(caret, other), Math.max(caret, other)), ""));
        return did(area::followCaret);
    }

    public void undo() {
        buffer.undo();
        area.followCaret();
    }

    public void redo() {
        buffer.redo();
        area.followCaret();
    }

    public void copy() {
        if (buffer.anchor() != buffer.caret()) {
            Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, buffer.selectedText()));
        }
    }

    public void cut() {
        copy();
        replaceSelection("");
    }

    public void paste() {
        String text = Clipboard.getSystemClipboard().getString();
        if (text != null && !text.isEmpty()) {
            replaceSelection(text);
        }
    }

    private void replaceSelection(String text) {
        buffer.apply(new TextEdit(buffer.selection(), text));
        area.followCaret();
    }
}
