package dev.heddle.app.window;

import static java.util.stream.Collectors.joining;
import static javafx.scene.input.KeyCode.A;
import static javafx.scene.input.KeyCode.BACK_SPACE;
import static javafx.scene.input.KeyCode.C;
import static javafx.scene.input.KeyCode.CONTROL;
import static javafx.scene.input.KeyCode.DOWN;
import static javafx.scene.input.KeyCode.END;
import static javafx.scene.input.KeyCode.HOME;
import static javafx.scene.input.KeyCode.LEFT;
import static javafx.scene.input.KeyCode.PAGE_DOWN;
import static javafx.scene.input.KeyCode.RIGHT;
import static javafx.scene.input.KeyCode.SHIFT;
import static javafx.scene.input.KeyCode.SHORTCUT;
import static javafx.scene.input.KeyCode.V;
import static javafx.scene.input.KeyCode.X;
import static javafx.scene.input.KeyCode.Z;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.heddle.source.Span;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javafx.geometry.Bounds;
import javafx.geometry.Orientation;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.InputMethodEvent;
import javafx.scene.input.InputMethodHighlight;
import javafx.scene.input.InputMethodTextRun;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;

/** What any text editor does with keys, the mouse and the wheel. */
class TextWindowTest extends Ide {
    private static final String LONG =
            IntStream.rangeClosed(1, 300).mapToObj(i -> "line " + i + "\n").collect(joining());

    private void edit(String text) throws IOException {
        openScratch("a.txt", text);
        eventually(() -> {
            assertThat(stage.getScene().getFocusOwner()).isSameAs(code().area());
            assertThat(words(".gutter-number")).contains("1");
        });
    }

    /** The caret stands as {@code |}, and the selection's other end as {@code ^}. */
    private void after(String expected, KeyCode... together) {
        robot.push(together);
        eventually(() -> {
            StringBuilder text = new StringBuilder(code().text());
            Span selected = code().selection();
            boolean forward = code().buffer().caret() == selected.end();
            text.insert(selected.end(), forward ? "|" : "^");
            text.insert(selected.start(), selected.start() == selected.end() ? "" : forward ? "^" : "|");
            assertThat(text).hasToString(expected);
        });
    }

    private Point2D placeOf(int offset) {
        robot.interact(() -> code().select(Span.at(offset)));

        return read(() -> {
            code().area().getParent().layout();
            Node caret = code().lookup(".caret");
            Bounds box = caret.localToScreen(caret.getLayoutBounds());
            return new Point2D(box.getCenterX(), box.getCenterY());
        });
    }

    private ScrollBar bar(Orientation way) {
        return code().lookupAll(".scroll-bar").stream()
                .map(ScrollBar.class::cast)
                .filter(bar -> bar.getOrientation() == way)
                .findFirst()
                .orElseThrow();
    }

    @Test
    void keysMoveSelectAndDelete() throws IOException {
        edit("one two\nx\nthree four");
        after("one two|\nx\nthree four", END);
        after("one two\nx|\nthree four", DOWN);
        after("one two\nx\nthree f|our", DOWN);
        after("one two\nx\nthree |f^our", SHIFT, LEFT);
        after("one two\nx\nthree f|our", RIGHT);
        after("one two\nx\nthree four|", DOWN);
        after("one two\nx\nthree |", CONTROL, BACK_SPACE);
        after("|one two\nx\nthree ^", SHORTCUT, SHIFT, HOME);
        after("|one two\nx\nthree ", LEFT);
        after("^one| two\nx\nthree ", CONTROL, SHIFT, RIGHT);
        after("z| two\nx\nthree ", Z);
        after("one| two\nx\nthree ", SHORTCUT, Z);
        after("z| two\nx\nthree ", SHORTCUT, SHIFT, Z);
    }

    @Test
    void theClipboardCutsCopiesAndPastesWithAnyLineEnds() throws IOException {
        edit("ab");
        after("^ab|", SHORTCUT, A);
        after("|", SHORTCUT, X);
        after("ab|", SHORTCUT, V);
        after("a|b^", SHIFT, LEFT);
        after("a|b^", SHORTCUT, C);
        assertThat(read(() -> Clipboard.getSystemClipboard().getString())).isEqualTo("b");
        robot.interact(() -> Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, "1\r\n2")));
        after("a1\n2|", SHORTCUT, V);
    }

    @Test
    void theMouseSelectsAStretchOrAWord() throws IOException {
        edit("one two\nthree four\nfive");
        Point2D inTwo = placeOf(5);
        Point2D inFour = placeOf(16);
        robot.drag(inFour).dropTo(inTwo);
        eventually(() -> {
            assertThat(code().buffer().selectedText()).isEqualTo("wo\nthree fo");
            assertThat(textAt(".selection")).contains("wo", "three fo");
        });
        robot.doubleClickOn(inFour);
        eventually(() -> assertThat(code().buffer().selectedText()).isEqualTo("four"));
        // The headless robot's clicks carry no keys.
        robot.interact(() -> {
            Point2D at = code().area().localToScene(code().area().screenToLocal(inTwo));
            code().area()
                    .fireEvent(new MouseEvent(
                            MouseEvent.MOUSE_PRESSED,
                            at.getX(),
                            at.getY(),
                            0,
                            0,
                            MouseButton.PRIMARY,
                            1,
                            true,
                            false,
                            false,
                            false,
                            true,
                            false,
                            false,
                            false,
                            false,
                            true,
                            null));
        });
        eventually(() -> assertThat(code().buffer().selectedText()).isEqualTo("wo\nthree "));
    }

    @Test
    void theViewFollowsTheCaretTheWheelAndTheBar() throws IOException {
        edit(LONG);
        robot.push(SHORTCUT, END);
        eventually(() -> assertThat(words(".code-lines")).contains("line 300").doesNotContain("line 200"));
        robot.interact(() -> bar(Orientation.VERTICAL).setValue(0));
        eventually(() -> assertThat(words(".code-lines")).contains("line 1").doesNotContain("line 100"));
        robot.moveTo(read(() -> code().area())).scroll(5);
        eventually(() -> assertThat(words(".code-lines")).isNotEmpty().doesNotContain("line 1"));
        robot.type(Z);
        eventually(() -> assertThat(words(".code-lines")).contains("line 300", "z"));

        robot.push(SHORTCUT, HOME).type(PAGE_DOWN, 2);
        eventually(() -> {
            int line = code().buffer().lines().lineOf(code().buffer().caret()) + 1;
            assertThat(line).isGreaterThan(30);
            assertThat(words(".code-lines")).contains("line " + line).doesNotContain("line 20");
        });
    }

    @Test
    void theEndOfALongLineComesIntoView() throws IOException {
        edit("wide ".repeat(200) + "\nshort");
        robot.type(END);
        eventually(() -> {
            assertThat(bar(Orientation.HORIZONTAL).getValue()).isPositive();
            assertThat(code().lookup(".caret").getBoundsInParent().getMaxX())
                    .isBetween(code().area().getWidth() / 2, code().area().getWidth());
        });
        robot.type(HOME);
        eventually(() -> assertThat(bar(Orientation.HORIZONTAL).getValue()).isZero());
    }

    @Test
    void theCaretStandsWhereTheLettersEndInAnyLineAndFontSize() throws IOException {
        edit("");
        for (String line : List.of("\tone", "", "a\tb\tc", "座席 e\u0301 😀.", "a\u0007b")) {
            robot.interact(() -> {
                code().setText(line);
                code().buffer().moveTo(line.length());
            });
            for (int steps : List.of(0, 3, 0)) {
                robot.interact(() -> window.resizeFont(steps));
                eventually(() -> assertThat(code().lookupAll(".code-lines .tok"))
                        .hasSize(line.isEmpty() ? 0 : 1)
                        .allSatisfy(run -> {
                            Bounds letters = run.localToScene(run.getLayoutBounds());
                            Bounds caret = code().lookup(".caret")
                                    .localToScene(code().lookup(".caret").getLayoutBounds());
                            assertThat(((Text) run).getText()).hasSameSizeAs(line);
                            assertThat(caret.getCenterX()).as(line).isCloseTo(letters.getMaxX(), within(1.5));
                            assertThat(caret.getCenterY()).as(line).isCloseTo(letters.getCenterY(), within(3.0));
                        }));
            }
        }
    }

    private void compose(String pending, String committed) {
        robot.interact(() -> code().area()
                .fireEvent(new InputMethodEvent(
                        InputMethodEvent.INPUT_METHOD_TEXT_CHANGED,
                        List.of(new InputMethodTextRun(pending, InputMethodHighlight.UNSELECTED_RAW)),
                        committed,
                        0)));
    }

    @Test
    void whatAnInputMethodComposesShowsAndIsTextOnlyOnceCommitted() throws IOException {
        edit("");
        compose("ざせき", "");
        eventually(() -> assertThat(words(".composing")).containsExactly("ざせき"));
        assertThat(read(() -> code().text())).isEmpty();
        compose("", "座席");
        eventually(() -> {
            assertThat(words(".composing")).isEmpty();
            assertThat(code().text()).isEqualTo("座席");
        });
    }
}
