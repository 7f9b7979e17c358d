package dev.heddle.editor.view;

import dev.heddle.editor.buffer.Buffer;
import dev.heddle.source.Diagnostic;
import dev.heddle.source.Span;
import dev.heddle.tree.Branch;
import dev.heddle.view.Widgets;
import java.util.ArrayList;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;

/** What stands at the end of the lines in view: a step's answer, or the word that a mistake may have meant. */
final class LineNotes extends Group {
    private static final double NOTE_GAP = 14;
    private static final double SIGN_GAP = 3;
    private static final double EDGE_GAP = 6;
    private static final PseudoClass PINNED = PseudoClass.getPseudoClass("pinned");

    private final CodeText area;
    private final Buffer buffer;
    private final Marks marks;
    private final Recycler<List<Part>, Note> notes = new Recycler<>(getChildren(), Note::new);

    /** Without a tone it has no sign. */
    private record Part(String text, Branch.@Nullable Tone tone, String style) {}

    LineNotes(CodeText area, Buffer buffer, Marks marks) {
        this.area = area;
        this.buffer = buffer;
        this.marks = marks;
    }

    void show(List<ShownLine> lines) {
        List<ShownLine> noted = new ArrayList<>();
        List<List<Part>> said = new ArrayList<>();
        for (ShownLine line : lines) {
            List<Part> parts = partsOn(line.span());
            if (!parts.isEmpty()) {
                noted.add(line);
                said.add(parts);
            }
        }
        List<Note> shown = notes.nodesFor(said, Note::say);
        for (int i = 0; i < shown.size(); i++) {
            shown.get(i).place(noted.get(i));
        }
    }

    private List<Part> partsOn(Span line) {
        List<Diagnostic> problems = marks.problemsOn(line);
        String fix = problems.isEmpty() ? null : problems.getFirst().fix();
        return fix != null
                ? List.of(new Part(fix + "?", null, problems.getFirst().isError() ? "bad" : "warn"))
                : marks.notesOn(line).stream()
                        .map(note -> new Part(note.text(), note.tone(), Widgets.style(note.tone())))
                        .toList();
    }

    /** Made of plain nodes, which cost less than controls. */
    private final class Note extends HBox {

        /** Of the parts that have a sign, and so can do without them. */
        private final List<Text> words = new ArrayList<>();

        Note() {
            getStyleClass().add("line-note");
        }

        void say(List<Part> parts) {
            words.clear();
            getChildren().setAll(parts.stream().map(this::draw).toList());
            applyCss();
        }

        private Node draw(Part part) {
            Text said = new Text(part.text());
            said.getStyleClass().add("note-words");
            HBox drawn = new HBox(SIGN_GAP, said);
            drawn.setAlignment(Pos.CENTER_LEFT);
            drawn.setMaxHeight(USE_PREF_SIZE);
            drawn.getStyleClass().addAll("note-part", part.style());
            if (part.tone() != null) {
                drawn.getChildren().addFirst(Widgets.sign(part.tone()));
                words.add(said);
            }
            return drawn;
        }

        /** Where the words do not fit, the signs alone do; on a line too long even for those, they keep to the edge. */
        void place(ShownLine line) {
            double lineEnd = area.left() + line.width() + NOTE_GAP;
            double edge = area.getWidth() - EDGE_GAP;
            double hidden = words.stream()
                    .filter(said -> !said.isManaged())
                    .mapToDouble(said -> snapSizeX(said.prefWidth(-1)) + snapSpaceX(SIGN_GAP))
                    .sum();
            boolean fit = lineEnd + prefWidth(-1) + hidden <= edge;
            words.forEach(said -> Widgets.show(said, fit));
            double width = prefWidth(-1);
            setVisible(lineEnd - NOTE_GAP + width <= edge || !line.span().touches(buffer.caret()));
            pseudoClassStateChanged(PINNED, lineEnd + width > edge);
            resizeRelocate(
                    snapPositionX(Math.clamp(lineEnd, 0, Math.max(0, edge - width))), line.y(), width, line.height());
        }
    }
}
