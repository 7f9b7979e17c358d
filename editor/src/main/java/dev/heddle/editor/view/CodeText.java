package dev.heddle.editor.view;

import dev.heddle.editor.edit.TextEdit;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.fxmisc.richtext.StyledTextArea;
import org.fxmisc.richtext.TextExt;
import org.fxmisc.richtext.model.SimpleEditableStyledDocument;

/** RichTextFX's code area, except that it draws only the start of a very long line, which takes seconds to lay out. */
public final class CodeText extends StyledTextArea<Collection<String>, Collection<String>> {
    private static final int MAX_DRAWN_LENGTH = 10_000;
    private static final Pattern WORD = Pattern.compile("\\w+", Pattern.UNICODE_CHARACTER_CLASS);

    CodeText(String initial) {
        super(
                List.of(),
                (line, styles) -> line.getStyleClass().addAll(styles),
                List.of(),
                CodeText::draw,
                new SimpleEditableStyledDocument<>(List.of(), List.of()),
                false);
        getStyleClass().add("code-area");
        replaceText(initial);
        getUndoManager().forgetHistory();
        moveTo(0);
        showParagraphAtTop(0);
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

    /** All of a line past its highlighted part is one stretch of text. */
    private static void draw(TextExt stretch, Collection<String> styles) {
        stretch.getStyleClass().addAll(styles);
        if (stretch.getText().length() > MAX_DRAWN_LENGTH) {
            stretch.setText(
                    stretch.getText().substring(0, MAX_DRAWN_LENGTH) + " … (the rest of this line is not shown)");
        }
    }

    /** Scrolls until the lines are in view, or the first of them if they are too many. */
    void showLines(int first, int last) {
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
        if (slideTo(getCurrentParagraph(), getCurrentParagraph())) {
            layout();
        }
        super.requestFollowCaret();
    }

    /** Asked for a line just out of view, the library builds all lines anew. Moved by pixels, it keeps them. Says whether it moved. */
    private boolean slideTo(int first, int last) {
        // The estimates are those of the last layout.
        layout();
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
