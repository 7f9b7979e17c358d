package dev.heddle.visualizer.view;

import dev.heddle.visualizer.chart.Range;
import dev.heddle.visualizer.drawing.Area;
import dev.heddle.visualizer.drawing.Drawing;
import dev.heddle.visualizer.drawing.Ink;
import dev.heddle.visualizer.drawing.Mark;
import dev.heddle.visualizer.drawing.Theme;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;

/** A window onto a drawing. It asks only for what is in view, and paints at most once a frame. */
public class DrawingPane extends Region {
    private static final double BAR = 4;
    private static final double MIN_THUMB = 24;

    private final Canvas canvas = new Canvas();
    private final ObservableValue<CanvasPainter> painter;
    private final List<Runnable> resizeActions = new ArrayList<>();
    private Function<Area, Drawing> picture = _ -> new Drawing();
    private double left;
    private double top;
    private double zoom = 1;
    private boolean dirty = true;
    private Supplier<Optional<Area>> extent = Optional::empty;

    public DrawingPane(ObservableValue<Theme> theme) {
        // Follows the theme only while in a scene, so that the theme does not keep a closed view alive.
        painter = theme.when(sceneProperty().isNotNull()).map(CanvasPainter::new);
        canvas.setManaged(false);
        getChildren().add(canvas);
        setMinSize(0, 0);
        painter.subscribe((_, _) -> repaint());
    }

    public final void show(Function<Area, Drawing> newPicture) {
        picture = newPicture;
        repaint();
    }

    /** Where the whole drawing is more than is in view, thin bars at the edges say how much, and on which side. */
    public final void showPlaceIn(Supplier<Optional<Area>> whole) {
        extent = whole;
    }

    public final void repaint() {
        dirty = true;
        requestLayout();
    }

    public final void onResize(Runnable action) {
        resizeActions.add(action);
    }

    /** What is in view, in the drawing's coordinates. */
    public final Area view() {
        return new Area(left, top, getWidth() / zoom, getHeight() / zoom);
    }

    public final Drawing drawing() {
        return picture.apply(view());
    }

    public final double zoom() {
        return zoom;
    }

    public final void look(double newLeft, double newTop, double newZoom) {
        left = newLeft;
        top = newTop;
        zoom = newZoom;
        repaint();
    }

    /** By a distance on the screen. */
    public final void pan(double x, double y) {
        look(left - x / zoom, top - y / zoom, zoom);
    }

    /** Moves as little as will bring the area into view. */
    public final void reveal(Area area) {
        Area view = view();
        look(
                Math.min(area.x(), Math.max(left, area.right() - view.width())),
                Math.min(area.y(), Math.max(top, area.bottom() - view.height())),
                zoom);
    }

    public final Mark.Point inDrawing(double x, double y) {
        return new Mark.Point(left + x / zoom, top + y / zoom);
    }

    /** Tells the action how far each drag or turn of the wheel asks to move the drawing. */
    public final void onPan(BiConsumer<Double, Double> action) {
        double[] last = new double[2];
        addEventHandler(MouseEvent.ANY, event -> {
            if (event.getEventType() == MouseEvent.MOUSE_DRAGGED && !event.isStillSincePress()) {
                action.accept(event.getX() - last[0], event.getY() - last[1]);
            }
            last[0] = event.getX();
            last[1] = event.getY();
        });
        addEventHandler(ScrollEvent.SCROLL, event -> {
            if (!event.isShortcutDown()) {
                action.accept(event.getDeltaX(), event.getDeltaY());
            }
        });
    }

    @Override
    protected final void layoutChildren() {
        if (canvas.getWidth() != getWidth() || canvas.getHeight() != getHeight()) {
            canvas.setWidth(getWidth());
            canvas.setHeight(getHeight());
            resizeActions.forEach(Runnable::run);
            dirty = true;
        }
        if (dirty) {
            dirty = false;
            GraphicsContext graphics = canvas.getGraphicsContext2D();
            graphics.setTransform(1, 0, 0, 1, 0, 0);
            graphics.clearRect(0, 0, getWidth(), getHeight());
            graphics.setTransform(zoom, 0, 0, zoom, Math.rint(-left * zoom), Math.rint(-top * zoom));
            painter.getValue().paint(graphics, drawing());
            graphics.setTransform(1, 0, 0, 1, 0, 0);
            extent.get().ifPresent(whole -> painter.getValue().paint(graphics, bars(whole)));
        }
    }

    private Drawing bars(Area whole) {
        Drawing bars = new Drawing();
        Area view = view();
        thumb(view.x() - whole.x(), view.width(), whole.width(), getWidth())
                .ifPresent(along -> bars.wash(
                        new Area(along.from(), getHeight() - BAR - 1, along.length(), BAR), BAR / 2, Ink.MUTED, 0.45));
        thumb(view.y() - whole.y(), view.height(), whole.height(), getHeight())
                .ifPresent(along -> bars.wash(
                        new Area(getWidth() - BAR - 1, along.from(), BAR, along.length()), BAR / 2, Ink.MUTED, 0.45));
        return bars;
    }

    private static Optional<Range> thumb(double start, double seen, double whole, double track) {
        double before = Math.max(0, start);
        double after = Math.max(0, whole - start - seen);
        if (before + after < 2) {
            return Optional.empty();
        }
        double length = Math.max(MIN_THUMB, track * seen / (before + seen + after));
        double from = (track - length) * before / (before + after);
        return Optional.of(new Range(from, from + length));
    }
}
