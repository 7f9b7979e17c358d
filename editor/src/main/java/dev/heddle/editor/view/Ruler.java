package dev.heddle.editor.view;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.text.Font;
import javafx.scene.text.Text;

/** Measures a line as it is drawn, in view or not. Only the start of a very long one is, since all would take seconds. */
final class Ruler {
    static final int TAB_SIZE = 4;

    private static final int MAX_DRAWN_LENGTH = 10_000;
    private static final char CONTROL_PICTURES = '\u2400';

    private Text text = new Text();

    Ruler(ObservableValue<Font> font) {
        // A text keeps the tab stops of its first font.
        font.subscribe(now -> {
            text = new Text();
            text.setFont(now);
            text.setTabSize(TAB_SIZE);
        });
    }

    /** It has the line's own columns. */
    static String drawn(String line) {
        char[] letters = line.substring(0, drawnLength(line)).toCharArray();
        for (int at = 0; at < letters.length; at++) {
            if (letters[at] < ' ' && letters[at] != '\t') {
                letters[at] = (char) (CONTROL_PICTURES + letters[at]);
            }
        }
        return new String(letters) + (letters.length < line.length() ? " … (the rest of this line is not shown)" : "");
    }

    private static int drawnLength(String line) {
        return Math.min(line.length(), MAX_DRAWN_LENGTH);
    }

    double widthOf(String line) {
        return holding(line).getLayoutBounds().getWidth();
    }

    double heightOfLetters() {
        return holding("").getLayoutBounds().getHeight();
    }

    double xOf(String line, int column) {
        return holding(line)
                .getLayoutInfo()
                .caretInfoAt(Math.min(column, drawnLength(line)), true)
                .getSegmentAt(0)
                .getMinX();
    }

    int columnAt(String line, double x) {
        return Math.clamp(holding(line).hitTest(new Point2D(x, 0)).getInsertionIndex(), 0, drawnLength(line));
    }

    int characterAt(String line, double x) {
        return Math.clamp(holding(line).hitTest(new Point2D(x, 0)).getCharIndex(), 0, drawnLength(line));
    }

    /** Text that runs both ways has several. */
    List<Rectangle2D> stretches(String line, int from, int to) {
        int end = Math.min(to, drawnLength(line));
        return from < end ? holding(line).getLayoutInfo().getSelectionGeometry(from, end, false) : List.of();
    }

    private Text holding(String line) {
        String drawn = drawn(line);
        if (!drawn.equals(text.getText())) {
            text.setText(drawn);
        }
        return text;
    }
}
