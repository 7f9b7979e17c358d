package dev.heddle.editor.view;

import dev.heddle.editor.buffer.Buffer;
import dev.heddle.editor.buffer.Lines;
import dev.heddle.editor.language.Brackets;
import dev.heddle.load.Language;
import dev.heddle.source.Span;
import java.util.List;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;

/**
 * The text with its gutter, marks and scroll bars. Each layout brings them all up to date, so no frame shows a line
 * without them. It is the root of its own layout, so a key lays out nothing else of the window.
 */
final class Page extends Region {
    private final CodeText area;
    private final Buffer buffer;
    private final Language language;
    private final Marks marks;
    private final Shades shades;
    private final CodeLines text;
    private final Squiggles squiggles;
    private final Caret caret;
    private final Gutter gutter;
    private final LineNotes notes;
    private final Scrolling scrolling;
    private boolean caretMoved = true;

    Page(CodeText area, Buffer buffer, Language language, Marks marks) {
        this.area = area;
        this.buffer = buffer;
        this.language = language;
        this.marks = marks;
        this.shades = new Shades(area, buffer, marks);
        this.text = new CodeLines(area, language);
        this.squiggles = new Squiggles(area, marks);
        this.caret = new Caret(area);
        this.gutter = new Gutter(area, buffer, marks);
        this.notes = new LineNotes(area, buffer, marks);
        this.scrolling = new Scrolling(area, this);
        setManaged(false);
        area.addLayers(shades, text, squiggles, caret, notes, new Composing(area, buffer));
        getChildren().addAll(gutter, area, scrolling.down, scrolling.across);
        area.onChange(this::requestLayout);
        buffer.onMove(() -> caretMoved = true);
    }

    /** A node of the same size, for a parent to lay out. */
    Region holder() {
        Pane holder = new Pane(this);
        holder.layoutBoundsProperty().subscribe(room -> resize(room.getWidth(), room.getHeight()));
        return holder;
    }

    void dispose() {
        caret.dispose();
    }

    @Override
    protected void layoutChildren() {
        if (getHeight() < 1) {
            return;
        }
        if (caretMoved) {
            caretMoved = false;
            marks.brackets = brackets();
        }
        double left = snapSizeX(gutter.widthNeeded());
        gutter.resizeRelocate(0, 0, left, getHeight());
        area.resizeRelocate(left, 0, Math.max(0, getWidth() - left - scrolling.widthNeeded()), getHeight());
        area.settle();
        List<ShownLine> lines = text.show(buffer.lines());
        shades.show(lines);
        squiggles.show(lines);
        caret.show();
        gutter.show(lines);
        notes.show(lines);
        scrolling.show(lines);
    }

    private List<Span> brackets() {
        Lines lines = buffer.lines();
        int line = lines.lineOf(buffer.caret());
        Brackets.Place at =
                new Brackets.Place(line, buffer.caret() - lines.spanOf(line).start());
        return Brackets.pair(language, lines::line, lines.count(), at).stream()
                .map(place -> lines.spanOf(place.line()).start() + place.column())
                .map(offset -> new Span(offset, offset + 1))
                .toList();
    }
}
