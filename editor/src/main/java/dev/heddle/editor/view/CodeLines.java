package dev.heddle.editor.view;

import dev.heddle.editor.buffer.Lines;
import dev.heddle.editor.language.Highlighter;
import dev.heddle.load.Language;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Group;
import javafx.scene.text.Font;
import org.jspecify.annotations.Nullable;

/** The nodes of the lines in view. A line that only moves keeps its node, and one that comes in takes a spare one. */
final class CodeLines extends Group {
    private final CodeText area;
    private final Language language;
    private final Recycler<CodeLine.Content, CodeLine> nodes = new Recycler<>(getChildren(), CodeLine::new);
    private @Nullable Font font;
    private double lettersHeight;

    CodeLines(CodeText area, Language language) {
        this.area = area;
        this.language = language;
        getStyleClass().add("code-lines");
    }

    /** Gives them from top to bottom. */
    List<ShownLine> show(Lines lines) {
        if (!area.font().equals(font)) {
            font = area.font();
            lettersHeight = area.ruler().heightOfLetters();
            nodes.clear();
        }
        int first = area.lineAt(0);
        int last = area.lineAt(area.getHeight() - 1);
        BitSet inBlocks = Highlighter.inBlockScalars(language, lines::line, first, last);
        List<CodeLine.Content> contents = IntStream.rangeClosed(first, last)
                .mapToObj(index -> new CodeLine.Content(lines.line(index), inBlocks.get(index - first)))
                .toList();
        List<CodeLine> placed = nodes.nodesFor(contents, (node, content) -> node.show(content, language, area));
        double height = area.lineHeight();
        double above = area.snapSpaceY((height - lettersHeight) / 2);
        List<ShownLine> shown = new ArrayList<>();
        for (int index = first; index <= last; index++) {
            CodeLine node = placed.get(index - first);
            double y = area.yOf(index);
            node.relocate(area.left(), y + above);
            shown.add(new ShownLine(
                    index, lines.spanOf(index), contents.get(index - first).text(), node.textWidth(), y, height));
        }
        return shown;
    }
}
