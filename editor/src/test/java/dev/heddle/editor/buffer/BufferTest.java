package dev.heddle.editor.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.editor.edit.TextEdit;
import dev.heddle.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class BufferTest {
    private static final List<String> PIECES = List.of("", "", "a", "b", " ", "\n", "\n\n", "x\ny", "語");

    static LongStream seeds() {
        return LongStream.range(0, 30);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomEditsKeepTheLinesRightAndUndoAndRedoGoThroughTextsThatWereThere(long seed) {
        Random random = new Random(seed);
        Buffer buffer = new Buffer("one\ntwo\n");
        StringBuilder model = new StringBuilder(buffer.text());
        List<String> seen = new ArrayList<>(List.of(buffer.text()));
        for (int i = 0; i < 200; i++) {
            int start = random.nextInt(3) == 0
                    ? random.nextInt(model.length() + 1)
                    : Math.max(0, buffer.caret() - random.nextInt(2));
            int end = Math.min(model.length(), start + random.nextInt(2) * random.nextInt(3));
            String piece = PIECES.get(random.nextInt(PIECES.size()));
            buffer.type(new TextEdit(new Span(start, end), piece));
            seen.add(model.replace(start, end, piece).toString());
            assertThat(buffer.text()).isEqualTo(seen.getLast());
            assertThat(buffer.caret()).isEqualTo(start + piece.length());
            assertLinesAreOfTheText(buffer.lines());
        }

        List<String> undone = untilStill(buffer, buffer::undo);
        assertThat(undone).hasSizeGreaterThan(20).endsWith(seen.getFirst());
        assertThat(seen.reversed()).containsSubsequence(undone);
        assertThat(untilStill(buffer, buffer::redo)).isEqualTo(undone.reversed());
    }

    private static void assertLinesAreOfTheText(Lines lines) {
        assertThat(IntStream.range(0, lines.count()).mapToObj(lines::line))
                .containsExactly(lines.text().split("\n", -1));
        int line = 0;
        for (int offset = 0; offset <= lines.text().length(); offset++) {
            assertThat(lines.lineOf(offset)).isEqualTo(line);
            line += lines.text().startsWith("\n", offset) ? 1 : 0;
        }
    }

    /** The text as it is, and after each step until the action has none left. */
    private static List<String> untilStill(Buffer buffer, Runnable step) {
        List<String> texts = new ArrayList<>();
        Lines before;
        do {
            texts.add(buffer.text());
            before = buffer.lines();
            step.run();
        } while (!before.equals(buffer.lines()));
        return texts;
    }

    /** {@code <} is Backspace, {@code >} is Delete and {@code ^} moves to the start. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "move 10 from | move 10 from,move 10,move,",
                "abcd<<       | ab,abcd,",
                "abcd^>>      | cd,abcd,",
                "ab<c         | ac,a,ab,",
                "ab^c         | cab,ab,"
            })
    void undoTakesBackAWordOrARunOfDeletions(String keys, String steps) {
        Buffer buffer = new Buffer("");
        for (int key : keys.chars().toArray()) {
            int at = buffer.caret();
            switch (key) {
                case '<' -> buffer.type(new TextEdit(new Span(at - 1, at), ""));
                case '>' -> buffer.type(new TextEdit(new Span(at, at + 1), ""));
                case '^' -> buffer.moveTo(0);
                default -> buffer.type(Character.toString(key));
            }
        }
        assertThat(untilStill(buffer, buffer::undo)).containsExactly(steps.split(",", -1));
    }

    @Test
    void anAppliedEditIsAStepOfItsOwnAndItsLineEndsBecomeLineFeeds() {
        Buffer buffer = new Buffer("");
        buffer.type("a");
        buffer.apply(new TextEdit(Span.at(1), "b\r\nc\rd"));
        buffer.type("e");
        assertThat(untilStill(buffer, buffer::undo)).containsExactly("ab\nc\nde", "ab\nc\nd", "a", "");
    }

    @Test
    void anEditAfterUndoLeavesNothingToRedo() {
        Buffer buffer = new Buffer("");
        buffer.type("a");
        buffer.undo();
        buffer.type("b");
        assertThat(untilStill(buffer, buffer::redo)).containsExactly("b");
    }

    @Test
    void oneThatTakesOverHasTheTextTheSelectionAndTheUndo() {
        Buffer old = new Buffer("one");
        old.type("two ");
        old.select(3, 1);
        Buffer next = new Buffer("other");
        next.takeOver(old);
        assertThat(List.of(next.anchor(), next.caret())).containsExactly(3, 1);
        assertThat(untilStill(next, next::undo)).containsExactly("two one", "one");
    }
}
