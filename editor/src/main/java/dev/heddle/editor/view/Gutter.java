package dev.heddle.editor.view;

import dev.heddle.source.Diagnostic;
import dev.heddle.source.Span;
import dev.heddle.view.Widgets;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** One line's number and problem mark. It also carries the note at the line's end, which so scrolls with it. */
final class Gutter extends HBox {
    private static final double DIGIT_WIDTH_IN_EMS = 0.65;
    private static final double NOTE_GAP = 14;
    private static final PseudoClass PINNED = PseudoClass.getPseudoClass("pinned");

    private final CodeText area;
    private final Marks marks;
    private final int index;
    private final Label mark = new Label();
    private final Label number = new Label();
    private final HBox note = new HBox();
    private List<Diagnostic> problems = List.of();
    private List<LineNote> notes = List.of();

    Gutter(CodeText area, Marks marks, int index) {
        this.area = area;
        this.marks = marks;
        this.index = index;
        getStyleClass().add("gutter");
        mark.getStyleClass().add("gutter-mark");
        number.getStyleClass().add("gutter-number");
        number.setText(Integer.toString(index + 1));
        note.getStyleClass().add("line-note");
        note.setManaged(false);
        note.setMouseTransparent(true);
        getChildren().addAll(mark, number, note);
        refresh();
    }

    void refresh() {
        int count = area.getParagraphs().size();
        if (index < 0 || index >= count) {
            return;
        }
        number.setStyle("-fx-min-width: " + Math.max(2, Integer.toString(count).length()) * DIGIT_WIDTH_IN_EMS + "em");
        int start = area.getAbsolutePosition(index, 0);
        Span line = new Span(start, start + area.getParagraphLength(index));
        List<Diagnostic> newProblems = marks.problemsOn(line);
        List<LineNote> newNotes = marks.notesOn(line);
        if (!newProblems.equals(problems) || !newNotes.equals(notes)) {
            problems = newProblems;
            notes = newNotes;
            fill();
        }
        if (!note.getChildren().isEmpty()) {
            requestLayout();
        }
    }

    private void fill() {
        note.getChildren().clear();
        mark.setGraphic(
                problems.isEmpty() ? null : Widgets.sign(problems.getFirst().severity()));
        mark.setTooltip(problems.isEmpty() ? null : new Tooltip(Marks.describe(problems)));
        String fix = problems.isEmpty() ? null : problems.getFirst().fix();
        if (fix != null) {
            note.getChildren().add(part(fix + "?", null, problems.getFirst().isError() ? "bad" : "warn"));
        } else {
            notes.forEach(each ->
                    note.getChildren().add(part(each.text(), Widgets.sign(each.tone()), Widgets.style(each.tone()))));
        }
    }

    private static Label part(String text, @Nullable Node icon, String style) {
        Label label = new Label(text, icon);
        label.setMnemonicParsing(false);
        label.getStyleClass().add(style);
        return label;
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        Node text = getParent() == null ? null : getParent().lookup(".paragraph-text");
        note.setVisible(text != null && !note.getChildren().isEmpty());
        if (text == null || !note.isVisible()) {
            return;
        }
        double lineEnd = getWidth()
                + text.prefWidth(-1)
                - area.estimatedScrollXProperty().getOrElse(0.0)
                + NOTE_GAP;
        double edge = area.getWidth() - 6;
        // Where the words do not fit, the signs alone do; on a line too long even for those, they keep to the edge.
        showWords(true);
        showWords(lineEnd + note.prefWidth(-1) <= edge);
        double width = note.prefWidth(-1);
        note.setVisible(lineEnd - NOTE_GAP + width <= edge || area.getCurrentParagraph() != index);
        note.pseudoClassStateChanged(PINNED, lineEnd + width > edge);
        note.resizeRelocate(Math.clamp(lineEnd, getWidth(), Math.max(getWidth(), edge - width)), 0, width, getHeight());
        note.layout();
    }

    private void showWords(boolean shown) {
        for (Node part : note.getChildren()) {
            if (part instanceof Label label && label.getGraphic() != null) {
                label.setContentDisplay(shown ? ContentDisplay.LEFT : ContentDisplay.GRAPHIC_ONLY);
            }
        }
    }
}
