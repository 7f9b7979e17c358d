package dev.heddle.editor.view;

import dev.heddle.editor.language.Brackets;
import dev.heddle.load.Language;
import dev.heddle.source.Span;
import java.util.List;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import org.fxmisc.flowless.VirtualizedScrollPane;

/**
 * The text between its gutter and its notes. Each layout brings colours, marks and notes up to date, so no frame shows
 * a line without them. It is the root of its own layout, so a key lays out nothing else of the window.
 */
final class Page extends Region {
    private final CodeText area;
    private final Language language;
    private final Marks marks;
    private final Styler styler;
    private final Gutter gutter;
    private final LineNotes notes;
    private final VirtualizedScrollPane<CodeText> scroller;
    private boolean caretMoved = true;

    Page(CodeText area, Language language, Marks marks) {
        this.area = area;
        this.language = language;
        this.marks = marks;
        this.styler = new Styler(area, language, marks);
        this.gutter = new Gutter(area, marks);
        this.notes = new LineNotes(area, marks);
        this.scroller = new VirtualizedScrollPane<>(area);
        setManaged(false);
        getChildren().addAll(gutter, scroller, notes);
        area.onNewLine(styler::dress);
        area.caretPositionProperty().subscribe((_, _) -> pairAgain());
    }

    /** A node of the same size, for a parent to lay out. */
    Region holder() {
        Pane holder = new Pane(this);
        holder.layoutBoundsProperty().subscribe(room -> resize(room.getWidth(), room.getHeight()));
        return holder;
    }

    /** Has the next layout look for the bracket at the caret. */
    void pairAgain() {
        caretMoved = true;
        requestLayout();
    }

    /** A closed tab may be laid out once more, when its text has no lines. */
    void dispose() {
        getChildren().clear();
    }

    @Override
    protected void layoutChildren() {
        if (getChildren().isEmpty()) {
            return;
        }
        if (caretMoved) {
            caretMoved = false;
            marks.brackets = brackets();
        }
        double left = snapSizeX(gutter.widthNeeded());
        scroller.resizeRelocate(left, 0, Math.max(0, getWidth() - left), getHeight());
        scroller.layout();
        List<ShownLine> lines = area.shownLines();
        styler.restyle(lines);
        double top = area.snappedTopInset();
        gutter.resizeRelocate(0, top, left, area.getViewportHeight());
        gutter.show(lines);
        notes.resizeRelocate(left, top, area.getWidth(), area.getViewportHeight());
        notes.show(lines);
    }

    private List<Span> brackets() {
        Brackets.Place caret = new Brackets.Place(area.getCurrentParagraph(), area.getCaretColumn());
        return Brackets.pair(language, area::getText, area.getParagraphs().size(), caret).stream()
                .map(place -> area.getAbsolutePosition(place.line(), place.column()))
                .map(offset -> new Span(offset, offset + 1))
                .toList();
    }
}
