package dev.heddle.editor.view;

import dev.heddle.source.Diagnostic;
import dev.heddle.source.Span;
import dev.heddle.view.Widgets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * One line's number and problem mark. It also shades the line of a chosen step, and carries the note at the line's end, which so scrolls with it. Each key
 * makes one anew, and a line break makes all those below, so it is made of plain nodes, which cost less than controls.
 */
final class Gutter extends HBox {
    private static final double NOTE_GAP = 14;
    private static final double SIGN_GAP = 3;
    private static final PseudoClass PINNED = PseudoClass.getPseudoClass("pinned");

    private static final PseudoClass CURRENT_STEP = PseudoClass.getPseudoClass("current-step");

    private final CodeText area;
    private final Marks marks;
    private final int index;
    private final StackPane mark = new StackPane();
    private final Text number = new Text();
    private final HBox note = new HBox();

    /** Of the note's parts that have a sign, and so can do without them. */
    private final List<Text> words = new ArrayList<>();

    private List<Diagnostic> problems = List.of();
    private List<LineNote> notes = List.of();
    private boolean inStep;
    private Room room;

    /** What the note's place depends on, besides its line. Laying a line out again has the library measure them all. */
    private record Room(double scrolled, double width, boolean hasCaret) {}

    Gutter(CodeText area, Marks marks, int index) {
        this.area = area;
        this.marks = marks;
        this.index = index;
        this.room = room();
        getStyleClass().add("gutter");
        mark.getStyleClass().add("gutter-mark");
        mark.setAlignment(Pos.CENTER_LEFT);
        mark.setOnMouseEntered(_ -> explain());
        number.getStyleClass().add("text");
        StackPane numberBox = new StackPane(number);
        numberBox.getStyleClass().add("gutter-number");
        note.getStyleClass().add("line-note");
        note.setManaged(false);
        note.setMouseTransparent(true);
        getChildren().addAll(mark, numberBox);
        parentProperty().subscribe((_, _) -> shade());
        refresh();
    }

    void refresh() {
        int count = area.getParagraphs().size();
        if (index < 0 || index >= count) {
            return;
        }
        String digits = Integer.toString(index + 1);
        number.setText(" ".repeat(Math.max(2, Integer.toString(count).length()) - digits.length()) + digits);
        int start = area.getAbsolutePosition(index, 0);
        Span line = new Span(start, start + area.getParagraphLength(index));
        inStep = marks.hasStepOn(line);
        shade();
        List<Diagnostic> newProblems = marks.problemsOn(line);
        List<LineNote> newNotes = marks.notesOn(line);
        if (!newProblems.equals(problems) || !newNotes.equals(notes)) {
            problems = newProblems;
            notes = newNotes;
            fill();
            requestLayout();
        }
        Room before = room;
        room = room();
        if (!note.getChildren().isEmpty() && !room.equals(before)) {
            requestLayout();
        }
    }

    private Room room() {
        return new Room(
                area.estimatedScrollXProperty().getOrElse(0.0), area.getWidth(), area.getCurrentParagraph() == index);
    }

    private Optional<Node> text() {
        return Optional.ofNullable(getParent())
                .map(line -> line.getChildrenUnmodifiable().getFirst());
    }

    /** As a style of the paragraph, it would have the whole line built anew. */
    private void shade() {
        text().ifPresent(text -> text.pseudoClassStateChanged(CURRENT_STEP, inStep));
    }

    private void fill() {
        note.getChildren().clear();
        words.clear();
        mark.getChildren()
                .setAll(problems.stream()
                        .limit(1)
                        .map(worst -> Widgets.sign(worst.severity()))
                        .toList());
        String fix = problems.isEmpty() ? null : problems.getFirst().fix();
        if (fix != null) {
            note.getChildren().add(part(fix + "?", null, problems.getFirst().isError() ? "bad" : "warn"));
        } else {
            notes.forEach(each ->
                    note.getChildren().add(part(each.text(), Widgets.sign(each.tone()), Widgets.style(each.tone()))));
        }
        if (note.getParent() == null && !note.getChildren().isEmpty()) {
            getChildren().add(note);
        }
    }

    /** A tooltip is a window with a scene of its own, and so is made only when the mouse comes. */
    private void explain() {
        if (!problems.isEmpty()) {
            Tooltip.install(mark.getChildren().getFirst(), new Tooltip(Marks.describe(problems)));
        }
    }

    private Node part(String text, @Nullable Node sign, String style) {
        Text said = new Text(text);
        said.getStyleClass().add("text");
        HBox part = new HBox(SIGN_GAP, said);
        part.setAlignment(Pos.CENTER_LEFT);
        part.setMaxHeight(USE_PREF_SIZE);
        part.getStyleClass().addAll("label", style);
        if (sign != null) {
            part.getChildren().addFirst(sign);
            words.add(said);
        }
        return part;
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        Node text = text().filter(_ -> !note.getChildren().isEmpty()).orElse(null);
        note.setVisible(text != null);
        if (text == null) {
            return;
        }
        double lineEnd = getWidth()
                + text.prefWidth(-1)
                - area.estimatedScrollXProperty().getOrElse(0.0)
                + NOTE_GAP;
        double edge = area.getWidth() - 6;
        // Where the words do not fit, the signs alone do; on a line too long even for those, they keep to the edge.
        double hidden = words.stream()
                .filter(said -> !said.isManaged())
                .mapToDouble(said -> snapSizeX(said.prefWidth(-1)) + snapSpaceX(SIGN_GAP))
                .sum();
        boolean fit = lineEnd + note.prefWidth(-1) + hidden <= edge;
        words.forEach(said -> Widgets.show(said, fit));
        double width = note.prefWidth(-1);
        note.setVisible(lineEnd - NOTE_GAP + width <= edge || area.getCurrentParagraph() != index);
        note.pseudoClassStateChanged(PINNED, lineEnd + width > edge);
        note.resizeRelocate(Math.clamp(lineEnd, getWidth(), Math.max(getWidth(), edge - width)), 0, width, getHeight());
        note.layout();
    }
}
