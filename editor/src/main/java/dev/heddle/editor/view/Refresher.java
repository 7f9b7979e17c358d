package dev.heddle.editor.view;

import dev.heddle.editor.language.Brackets;
import dev.heddle.load.Language;
import dev.heddle.source.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.application.Platform;

/** Brings colours, brackets and gutters up to date, once for however many causes, and before the next frame. */
final class Refresher {
    private final CodeText area;
    private final Language language;
    private final Marks marks;
    private final Styler styler;
    private final Runnable afterEdit;
    private final Set<Gutter> gutters = new HashSet<>();
    private final Runnable refresh = this::refresh;
    private boolean queued;
    private boolean edited;
    private boolean disposed;

    Refresher(CodeText area, Language language, Marks marks, Runnable afterEdit) {
        this.area = area;
        this.language = language;
        this.marks = marks;
        this.styler = new Styler(area, language, marks);
        this.afterEdit = afterEdit;
        area.setParagraphGraphicFactory(this::gutter);
        Stream.of(
                        area.caretPositionProperty(),
                        area.estimatedScrollYProperty(),
                        area.estimatedScrollXProperty(),
                        area.layoutBoundsProperty())
                .forEach(cause -> cause.subscribe((_, _) -> queue()));
        // A frame may be ahead of it in the queue, and would show the text without its colours.
        area.sceneProperty().subscribe((left, entered) -> {
            if (left != null) {
                left.removePreLayoutPulseListener(refresh);
            }
            if (entered != null) {
                entered.addPreLayoutPulseListener(refresh);
            }
        });
        // Before the first layout, which would otherwise build the lines twice.
        styler.restyle();
    }

    private Gutter gutter(int index) {
        Gutter gutter = new Gutter(area, marks, index);
        gutter.sceneProperty().subscribe((_, scene) -> {
            var _ = scene == null ? gutters.remove(gutter) : gutters.add(gutter);
        });
        return gutter;
    }

    void edited() {
        edited = true;
        queue();
    }

    /** Styles cannot be set from within a change of the text. */
    void queue() {
        if (!queued) {
            queued = true;
            Platform.runLater(refresh);
        }
    }

    private void refresh() {
        if (disposed || !queued) {
            return;
        }
        if (edited) {
            edited = false;
            afterEdit.run();
        }
        queued = false;
        Brackets.Place caret = new Brackets.Place(area.getCurrentParagraph(), area.getCaretColumn());
        marks.brackets = Brackets.pair(
                        language, area::getText, area.getParagraphs().size(), caret)
                .stream()
                .map(place -> area.getAbsolutePosition(place.line(), place.column()))
                .map(offset -> new Span(offset, offset + 1))
                .toList();
        styler.restyle();
        List.copyOf(gutters).forEach(Gutter::refresh);
    }

    void dispose() {
        disposed = true;
    }
}
