package dev.heddle.visualizer.view;

import dev.heddle.visualizer.chart.Chart;
import dev.heddle.visualizer.chart.ChartLayout;
import dev.heddle.visualizer.chart.Range;
import dev.heddle.visualizer.drawing.Drawing;
import dev.heddle.visualizer.drawing.Theme;
import java.util.Optional;
import java.util.OptionalDouble;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** A chart that can be read with a crosshair, zoomed with the wheel, and dragged across to mark a stretch of time. */
public final class ChartPane extends DrawingPane {
    private static final double ZOOM_STEP = 1.4;
    private static final double MIN_SECONDS_IN_VIEW = 0.005;

    private final ObjectProperty<Optional<Range>> marked;
    private @Nullable Chart chart;
    private @Nullable ChartLayout layout;
    private Optional<Range> zoomed = Optional.empty();
    private Optional<Range> step = Optional.empty();
    private OptionalDouble cursor = OptionalDouble.empty();
    private double dragStart;

    public ChartPane(ObservableValue<Theme> theme, ObjectProperty<Optional<Range>> marked) {
        super(theme);
        this.marked = marked;
        setId("chart");
        setFocusTraversable(true);
        setAccessibleHelp(
                "Arrow keys move the crosshair, and with Shift mark a stretch of time. Plus and minus zoom, F shows all.");
        show(_ -> layout == null ? new Drawing() : layout.draw(marked.get(), step, cursor));
        onResize(this::layOut);
        marked.subscribe((_, _) -> repaint());
        setOnMouseMoved(event -> pointAt(timeAt(event.getX())));
        setOnMouseExited(_ -> {
            cursor = OptionalDouble.empty();
            repaint();
        });
        setOnMousePressed(event -> {
            requestFocus();
            dragStart = timeAt(event.getX());
        });
        setOnMouseDragged(event -> marked.set(Optional.of(Range.between(dragStart, timeAt(event.getX())))));
        setOnMouseClicked(event -> {
            if (event.isStillSincePress()) {
                marked.set(Optional.empty());
            }
        });
        setOnScroll(event -> zoomAt(timeAt(event.getX()), Math.pow(ZOOM_STEP, event.getDeltaY() / 40)));
        setOnKeyPressed(this::onKey);
    }

    /** The step's stretch of time is underlined. */
    public void show(Chart newChart, Optional<Range> stepTimes) {
        chart = newChart;
        step = stepTimes;
        layOut();
    }

    private Range times() {
        return zoomed.orElse(chart == null ? new Range(0, 1) : chart.times());
    }

    private void layOut() {
        layout = chart == null || getWidth() == 0 ? null : new ChartLayout(chart, times(), getWidth(), getHeight());
        repaint();
    }

    private double timeAt(double x) {
        return layout == null ? 0 : layout.timeAt(x);
    }

    private void pointAt(double time) {
        cursor = OptionalDouble.of(time);
        repaint();
    }

    private void onKey(KeyEvent event) {
        switch (event.getCode()) {
            case LEFT, RIGHT -> {
                double from = cursor.orElse(times().at(0.5));
                double to = Math.clamp(
                        from + times().length() / (event.getCode() == KeyCode.LEFT ? -100 : 100),
                        times().from(),
                        times().to());
                dragStart = event.isShiftDown() && marked.get().isPresent() ? dragStart : from;
                marked.set(event.isShiftDown() ? Optional.of(Range.between(dragStart, to)) : Optional.empty());
                pointAt(to);
            }
            case PLUS, ADD, EQUALS -> zoomIn();
            case MINUS, SUBTRACT -> zoomOut();
            case F -> showAll();
            default -> {
                return;
            }
        }
        event.consume();
    }

    /** To the marked stretch, if there is one. */
    public void zoomIn() {
        if (marked.get()
                .filter(range -> range.length() >= MIN_SECONDS_IN_VIEW && range.length() < times().length())
                .isPresent()) {
            zoomed = marked.get();
            layOut();
        } else {
            zoomAt(cursor.orElse(times().at(0.5)), ZOOM_STEP);
        }
    }

    public void zoomOut() {
        zoomAt(times().at(0.5), 1 / ZOOM_STEP);
    }

    public void showAll() {
        zoomed = Optional.empty();
        layOut();
    }

    private void zoomAt(double time, double factor) {
        if (chart == null) {
            return;
        }
        Range all = chart.times();
        double length = Math.max(MIN_SECONDS_IN_VIEW, times().length() / factor);
        double from = Math.max(all.from(), Math.min(time - times().fractionOf(time) * length, all.to() - length));
        zoomed = length >= all.length() ? Optional.empty() : Optional.of(new Range(from, from + length));
        layOut();
    }
}
