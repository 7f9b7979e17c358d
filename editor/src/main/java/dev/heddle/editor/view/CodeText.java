package dev.heddle.editor.view;

import dev.heddle.editor.buffer.Buffer;
import dev.heddle.editor.buffer.Lines;
import dev.heddle.source.Span;
import dev.heddle.view.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import javafx.geometry.BoundingBox;
import javafx.geometry.Bounds;
import javafx.geometry.Rectangle2D;
import javafx.scene.AccessibleAttribute;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.text.Font;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;

/** The part of a buffer that is in view: how far it is scrolled, and where each place in the text is. It takes the focus. */
public final class CodeText extends Region {
    private static final double LINE_HEIGHT_EM = 1.6;
    private static final double TOP = 6;
    private static final double LEFT = 1;

    /** Kept clear below and after the caret, where a scroll bar may lie. */
    private static final double MARGIN = 12;

    /** Enough that a mark in text which runs both ways is not cut. */
    private static final int COLUMNS_BEYOND_VIEW = 200;

    private final Buffer buffer;
    private final Text lettering = new Text();
    private final Ruler ruler = new Ruler(lettering.fontProperty());
    private Runnable onChange = () -> {};
    private double scrollX;
    private double scrollY;
    private @Nullable Span wanted;
    private boolean following;

    CodeText(Buffer buffer) {
        this.buffer = buffer;
        getStyleClass().add("code-area");
        setManaged(false);
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.TEXT_AREA);
        Widgets.clip(this);
        addLayers(lettering);
        lettering.fontProperty().subscribe((_, _) -> onChange.run());
        focusedProperty().subscribe((_, _) -> onChange.run());
        buffer.onEdit(_ -> notifyAccessibleAttributeChanged(AccessibleAttribute.TEXT));
        buffer.onMove(() -> {
            notifyAccessibleAttributeChanged(AccessibleAttribute.SELECTION_START);
            notifyAccessibleAttributeChanged(AccessibleAttribute.SELECTION_END);
            onChange.run();
        });
    }

    /** From back to front. */
    void addLayers(Node... layers) {
        for (Node layer : layers) {
            layer.setManaged(false);
            layer.setMouseTransparent(true);
        }
        getChildren().addAll(layers);
    }

    /** The action hears that the view must be drawn again. */
    void onChange(Runnable action) {
        onChange = action;
    }

    Ruler ruler() {
        return ruler;
    }

    Font font() {
        return lettering.getFont();
    }

    double lineHeight() {
        return snapSizeY(Math.rint(font().getSize() * LINE_HEIGHT_EM));
    }

    double contentHeight() {
        return TOP + buffer.lines().count() * lineHeight() + MARGIN;
    }

    static double contentWidth(double widestLine) {
        return LEFT + widestLine + MARGIN;
    }

    double scrollX() {
        return scrollX;
    }

    double scrollY() {
        return scrollY;
    }

    void scrollTo(double x, double y) {
        settle();
        scrollX = Math.max(0, x);
        scrollY = y;
        settle();
        onChange.run();
    }

    /** Where each line starts. */
    double left() {
        return snapPositionX(LEFT - scrollX);
    }

    double yOf(int line) {
        return snapPositionY(TOP + line * lineHeight() - scrollY);
    }

    /** The nearest, above and below the text. */
    int lineAt(double y) {
        return Math.clamp(
                (long) Math.floor((y + scrollY - TOP) / lineHeight()),
                0,
                buffer.lines().count() - 1);
    }

    /** From the start of its line. */
    double xOf(int offset) {
        int line = buffer.lines().lineOf(offset);
        return ruler.xOf(
                buffer.lines().line(line), offset - buffer.lines().spanOf(line).start());
    }

    /** The nearest place to a distance from the line's start. */
    int offsetOn(int line, double x) {
        return buffer.lines().spanOf(line).start()
                + ruler.columnAt(buffer.lines().line(line), x);
    }

    /** The nearest place to a point of this node. */
    public int offsetAt(double x, double y) {
        return offsetOn(lineAt(y), x - left());
    }

    /** Empty beside and below the text. */
    OptionalInt characterAt(double x, double y) {
        int line = lineAt(y);
        String text = buffer.lines().line(line);
        return y < yOf(line) || y >= yOf(line + 1) || x - left() >= ruler.widthOf(text)
                ? OptionalInt.empty()
                : OptionalInt.of(buffer.lines().spanOf(line).start() + ruler.characterAt(text, x - left()));
    }

    /** The line, or of a long one the part that is in view or near it. */
    Span inView(ShownLine line) {
        Span all = line.span();
        return line.text().length() <= COLUMNS_BEYOND_VIEW
                ? all
                : new Span(
                        Math.max(all.start(), offsetOn(line.index(), scrollX) - COLUMNS_BEYOND_VIEW),
                        Math.min(all.end(), offsetOn(line.index(), scrollX + getWidth()) + COLUMNS_BEYOND_VIEW));
    }

    /** What a line's part of the span covers. */
    List<Rectangle2D> boxesOf(ShownLine line, Span span) {
        int start = line.span().start();
        return ruler.stretches(line.text(), Math.max(0, span.start() - start), span.end() - start).stream()
                .map(box -> new Rectangle2D(left() + box.getMinX(), line.y(), box.getWidth(), line.height()))
                .toList();
    }

    Bounds caretBox() {
        return new BoundingBox(
                left() + xOf(buffer.caret()), yOf(buffer.lines().lineOf(buffer.caret())), 0, lineHeight());
    }

    /** Empty while it is out of view. */
    Optional<Bounds> caretOnScreen() {
        settle();
        return Optional.of(caretBox()).filter(getLayoutBounds()::intersects).map(this::localToScreen);
    }

    /** Scrolls until the span and a line on each side are in view, or its start if it is too long. */
    void reveal(Span span) {
        wanted = span;
        onChange.run();
    }

    void followCaret() {
        following = true;
        onChange.run();
    }

    /** Carries out the scrolling that was asked for, which has to wait until there is a size. */
    void settle() {
        if (getWidth() <= 0 || getHeight() <= 0) {
            return;
        }
        Lines lines = buffer.lines();
        if (wanted != null) {
            bringIn(lines.lineOf(wanted.start()) - 1, lines.lineOf(wanted.end()) + 1);
            wanted = null;
        }
        if (following) {
            following = false;
            int line = lines.lineOf(buffer.caret());
            bringIn(line, line);
            double x = xOf(buffer.caret());
            scrollX = Math.max(0, Math.min(Math.max(scrollX, contentWidth(x) - getWidth()), x - MARGIN));
        }
        scrollY = Math.clamp(scrollY, 0, Math.max(0, contentHeight() - getHeight()));
    }

    private void bringIn(int first, int last) {
        double most = first * lineHeight();
        double least = TOP + (last + 1) * lineHeight() + MARGIN - getHeight();
        double nearest = Math.min(Math.max(scrollY, least), most);
        // After a jump nothing on screen is familiar, so the lines go to the middle.
        scrollY = Math.abs(nearest - scrollY) > getHeight() ? Math.min((least + most) / 2, most) : nearest;
    }

    @Override
    public @Nullable Object queryAccessibleAttribute(AccessibleAttribute attribute, Object... parameters) {
        Lines lines = buffer.lines();
        int asked = parameters.length > 0 && parameters[0] instanceof Integer number ? number : -1;
        boolean isLine = asked >= 0 && asked < lines.count();
        return switch (attribute) {
            case TEXT -> buffer.text();
            case EDITABLE -> true;
            case FONT -> font();
            case CARET_OFFSET -> buffer.caret();
            case SELECTION_START -> buffer.selection().start();
            case SELECTION_END -> buffer.selection().end();
            case LINE_FOR_OFFSET -> asked < 0 ? null : lines.lineOf(asked);
            case LINE_START -> isLine ? lines.spanOf(asked).start() : null;
            case LINE_END -> isLine ? lines.spanOf(asked).end() : null;
            default -> super.queryAccessibleAttribute(attribute, parameters);
        };
    }
}
