package dev.heddle.editor.view;

import dev.heddle.editor.edit.TextEdit;
import dev.heddle.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javafx.event.Event;
import javafx.scene.layout.Region;
import javafx.scene.text.TextFlow;
import org.fxmisc.flowless.Cell;
import org.fxmisc.flowless.VirtualFlow;
import org.fxmisc.richtext.GenericStyledArea;
import org.fxmisc.richtext.TextExt;
import org.fxmisc.richtext.model.SegmentOps;

/**
 * RichTextFX's area with a document of plain text. It draws only the start of a very long line, which takes seconds to
 * lay out.
 */
public final class CodeText extends GenericStyledArea<String, String, String> {
    private static final int MAX_DRAWN_LENGTH = 10_000;
    private static final Pattern WORD = Pattern.compile("\\w+", Pattern.UNICODE_CHARACTER_CLASS);

    private final List<Consumer<TextFlow>> newLineActions;
    private final VirtualFlow<?, ?> flow;
    private boolean following;

    CodeText(String initial) {
        List<Consumer<TextFlow>> actions = new ArrayList<>();
        super(
                "",
                (line, _) -> actions.forEach(action -> action.accept(line)),
                "",
                SegmentOps.styledTextOps(),
                false,
                whole -> draw(whole.getSegment()));
        newLineActions = actions;
        flow = (VirtualFlow<?, ?>) getChildren().getFirst();
        getStyleClass().add("code-area");
        // Each node below a parent with a sheet of its own takes longer to style.
        getStylesheets().clear();
        replaceText(initial);
        getUndoManager().forgetHistory();
        moveTo(0);
        showParagraphAtTop(0);
    }

    /** The action gets each line's node as it is built, before it is in the scene. */
    void onNewLine(Consumer<TextFlow> action) {
        newLineActions.add(action);
    }

    Span spanOf(int line) {
        int start = getAbsolutePosition(line, 0);
        return new Span(start, start + getParagraphLength(line));
    }

    /** From top to bottom. */
    List<ShownLine> shownLines() {
        flow.layout();
        List<ShownLine> lines = new ArrayList<>();
        for (int index = Math.max(0, flow.getFirstVisibleIndex()); index <= flow.getLastVisibleIndex(); index++) {
            if (flow.getCellIfVisible(index).map(Cell::getNode).orElse(null) instanceof Region box) {
                TextFlow text = (TextFlow) box.getChildrenUnmodifiable().getFirst();
                lines.add(new ShownLine(index, spanOf(index), text, box.getLayoutY(), box.getHeight()));
            }
        }
        return lines;
    }

    /** Takes an event of the mouse that happened beside it. */
    void fireAtLines(Event event) {
        flow.fireEvent(event.copyFor(flow, flow));
    }

    /** As one step of undo. */
    void apply(TextEdit edit) {
        getUndoManager().preventMerge();
        replaceText(edit.span().start(), edit.span().end(), edit.text());
        getUndoManager().preventMerge();
    }

    /** An undo manager cannot change its area, so its steps are walked here and made again there. */
    void replayInto(CodeText next) {
        String present = getText();
        int ahead = 0;
        for (; isUndoAvailable(); ahead--) {
            undo();
        }
        String before = getText();
        next.replaceText(before);
        next.getUndoManager().forgetHistory();
        for (; isRedoAvailable(); ahead++) {
            redo();
            String after = getText();
            next.apply(TextEdit.between(before, after));
            before = after;
        }
        while (ahead-- > 0 && !next.getText().equals(present)) {
            next.undo();
        }
    }

    private static TextExt draw(String line) {
        return new TextExt(
                line.length() > MAX_DRAWN_LENGTH
                        ? line.substring(0, MAX_DRAWN_LENGTH) + " … (the rest of this line is not shown)"
                        : line);
    }

    /** Scrolls until the lines are in view, or the first of them if they are too many. */
    void showLines(int first, int last) {
        // The estimates are those of the last layout.
        layout();
        if (slideTo(first, last)) {
            return;
        }
        showParagraphInViewport(last);
        // Scrolling waits for a layout, and without one the second request would replace the first.
        layout();
        showParagraphInViewport(first);
    }

    @Override
    public void requestFollowCaret() {
        following = true;
        super.requestFollowCaret();
    }

    @Override
    protected void layoutChildren() {
        int line = getCurrentParagraph();
        if (following && (line < flow.getFirstVisibleIndex() || line > flow.getLastVisibleIndex())) {
            flow.layout();
            slideTo(line, line);
            flow.layout();
        }
        following = false;
        super.layoutChildren();
    }

    /** Asked for a line just out of view, the library builds all lines anew. Moved by pixels, it keeps them. Says whether it moved. */
    private boolean slideTo(int first, int last) {
        double view = getViewportHeight();
        if (getScene() == null || view <= 0) {
            return false;
        }
        double line =
                totalHeightEstimateProperty().getOrElse(0.0) / getParagraphs().size();
        double top = estimatedScrollYProperty().getOrElse(0.0);
        double distance = Math.min(first * line - top, Math.max(0, (last + 1) * line - top - view));

        boolean slides = Math.abs(distance) >= 1 && Math.abs(distance) < view;
        if (slides) {
            scrollYBy(distance);
        }
        return slides;
    }

    /** The library's own joins all lines to find where one character ends. */
    @Override
    public void deletePreviousChar() {
        int column = getCaretColumn();
        int length = column == 0
                ? 1
                : Character.charCount(getText(getCurrentParagraph()).codePointBefore(column));
        if (getCaretPosition() > 0) {
            deleteText(getCaretPosition() - length, getCaretPosition());
        }
    }

    @Override
    public void deleteNextChar() {
        String line = getText(getCurrentParagraph());
        int length = getCaretColumn() == line.length() ? 1 : Character.charCount(line.codePointAt(getCaretColumn()));
        if (getCaretPosition() < getLength()) {
            deleteText(getCaretPosition(), getCaretPosition() + length);
        }
    }

    /** Lines are never wrapped, and the end of what is drawn may be the middle of the text. */
    @Override
    public void lineEnd(SelectionPolicy policy) {
        paragraphEnd(policy);
    }

    /** A double click takes a name, where the usual one takes a word of prose. */
    @Override
    public void selectWord() {
        int line = getCurrentParagraph();
        int column = getCaretColumn();
        WORD.matcher(getText(line))
                .results()
                .filter(word -> word.start() <= column && column <= word.end())
                .findFirst()
                .ifPresent(word -> selectRange(line, word.start(), line, word.end()));
    }
}
