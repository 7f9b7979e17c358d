package dev.heddle.visualizer.chart;

import dev.heddle.source.Words;
import dev.heddle.tree.Branch;
import dev.heddle.visualizer.drawing.Area;
import dev.heddle.visualizer.drawing.Drawing;
import dev.heddle.visualizer.drawing.Face;
import dev.heddle.visualizer.drawing.Ink;
import dev.heddle.visualizer.drawing.Mark;
import dev.heddle.visualizer.drawing.Mark.Anchor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** A chart at a size and over a stretch of time: the plot, and beside it a histogram on the same value axis. */
public final class ChartLayout {
    private static final double LEFT = 56;
    private static final double TOP = 8;
    private static final double BOTTOM = 22;
    private static final double HISTOGRAM_WIDTH = 58;
    private static final double LABELS_WIDTH = 32;
    private static final double BIN_HEIGHT = 5;
    private static final int MAX_POINTS_WITH_DOTS = 80;

    /** A limit further above the data than this is named at the top edge, so that it does not flatten the curve. */
    private static final double MAX_LIMIT_HEADROOM = 4;

    private final Chart chart;
    private final Range times;
    private final Range values;
    private final Area plot;
    private final Drawing base = new Drawing();

    public ChartLayout(Chart chart, Range times, double width, double height) {
        this.chart = chart;
        this.times = times;
        this.plot = new Area(
                LEFT,
                TOP,
                Math.max(20, width - LEFT - HISTOGRAM_WIDTH - LABELS_WIDTH - 14),
                Math.max(20, height - TOP - BOTTOM));
        double peak = chart.all()
                .flatMap(series -> series.within(times).stream())
                .mapToDouble(Series.Point::value)
                .max()
                .orElse(1);
        double highest = chart.levels().stream()
                .filter(level -> level.isLimit() && level.value() <= peak * MAX_LIMIT_HEADROOM)
                .mapToDouble(Chart.Level::value)
                .reduce(peak, Math::max);
        this.values = new Range(0, Math.max(highest, 1e-3) * 1.18);
        chart.bands().forEach(this::band);
        axes();
        chart.behind().forEach(series -> curve(series, 1));
        levels();
        chart.series().reversed().forEach(series -> curve(series, 1.4));
        chart.series().forEach(this::errors);
        chart.series().stream().findFirst().ifPresent(this::histogram);
    }

    public Area plot() {
        return plot;
    }

    public double timeAt(double x) {
        return times.at(Math.clamp((x - plot.x()) / plot.width(), 0, 1));
    }

    private double x(double time) {
        return plot.x() + plot.width() * Math.clamp(times.fractionOf(time), 0, 1);
    }

    private double y(double value) {
        return plot.bottom() - plot.height() * Math.clamp(values.fractionOf(value), 0, 1);
    }

    private Area stretch(Range range) {
        return new Area(x(range.from()), plot.y(), Math.max(2, x(range.to()) - x(range.from())), plot.height());
    }

    private void band(Chart.Band band) {
        if (band.times().to() >= times.from() && band.times().from() <= times.to()) {
            Area area = stretch(band.times());
            base.wash(area, 0, band.ink(), 0.12);
            base.line(band.ink(), 1, area.x(), area.y(), area.x(), area.bottom());
            if (area.width() > 36) {
                base.text(
                        area.x() + 5,
                        area.y() + 8,
                        Face.FINE.fitted(band.label(), area.width() - 8),
                        Face.FINE,
                        band.ink());
            }
        }
    }

    private void axes() {
        for (double value : values.ticks((int) (plot.height() / 32))) {
            double y = Math.floor(y(value)) + 0.5;
            base.line(value == 0 ? Ink.EDGE : Ink.RULE, 1, plot.x(), y, plot.right(), y);
            base.text(plot.x() - 6, y, Range.tick(value) + " " + chart.unit(), Face.FINE, Ink.MUTED, Anchor.END);
        }
        for (double time : times.ticks((int) (plot.width() / 64))) {
            base.line(Ink.EDGE, 1, x(time), plot.bottom(), x(time), plot.bottom() + 4);
            base.text(x(time), plot.bottom() + 12, Range.tick(time) + " s", Face.FINE, Ink.MUTED, Anchor.MIDDLE);
        }
    }

    private void levels() {
        double free = plot.bottom() + 6;
        double limitsAbove = 0;
        for (Chart.Level level : chart.levels().stream()
                .sorted(Comparator.comparingDouble(Chart.Level::value))
                .toList()) {
            double y = y(level.value());
            boolean inView = values.contains(level.value());
            if (inView) {
                base.dashedLine(
                        level.isLimit() ? level.ink() : Ink.EDGE,
                        1,
                        plot.x(),
                        y,
                        plot.right() + 8 + HISTOGRAM_WIDTH,
                        y);
            }
            if (level.isLimit()) {
                double at = inView ? y - 7 : plot.y() + 8 + 12 * limitsAbove++;
                base.text(
                        plot.right() - 4, at, (inView ? "" : "↑ ") + level.label(), Face.FINE, level.ink(), Anchor.END);
            } else if (inView) {
                // Percentiles are often close, so each label keeps clear of the one below.
                free = Math.min(y, free - 11);
                base.text(plot.right() + 12 + HISTOGRAM_WIDTH, free, level.label(), Face.FINE, level.ink());
            }
        }
    }

    private void curve(Series series, double width) {
        List<Mark.Point> points = series.thinned(times, (int) plot.width()).stream()
                .map(point -> new Mark.Point(x(point.time()), y(point.value())))
                .toList();
        if (points.size() > 1) {
            base.stroke(points, series.ink(), width, 0, false);
        }
        if (points.size() <= MAX_POINTS_WITH_DOTS) {
            points.forEach(point -> base.dot(point.x(), point.y(), 2, series.ink()));
        }
    }

    private void errors(Series series) {
        Set<Long> marked = new HashSet<>();
        for (Series.Point point : series.within(times)) {
            if (!point.error().isEmpty()
                    && marked.add(Math.round(x(point.time()) / 6) * 10_000 + Math.round(y(point.value()) / 6))) {
                base.sign(x(point.time()), y(point.value()), Branch.Tone.REFUSED, Ink.BAD);
            }
        }
    }

    private void histogram(Series series) {
        int[] bins = new int[Math.max(1, (int) (plot.height() / BIN_HEIGHT))];
        series.within(times)
                .forEach(point ->
                        bins[(int) Math.clamp(values.fractionOf(point.value()) * bins.length, 0, bins.length - 1)]++);
        int most = Math.max(1, Arrays.stream(bins).max().orElse(1));
        double left = plot.right() + 8;
        double height = plot.height() / bins.length;
        for (int i = 0; i < bins.length; i++) {
            if (bins[i] > 0) {
                base.wash(
                        new Area(
                                left,
                                plot.bottom() - (i + 1) * height,
                                Math.max(2, HISTOGRAM_WIDTH * bins[i] / most),
                                height - 1),
                        1,
                        series.ink(),
                        0.75);
            }
        }
        base.line(Ink.EDGE, 1, left - 0.5, plot.y(), left - 0.5, plot.bottom());
        base.text(
                left + HISTOGRAM_WIDTH,
                plot.bottom() + 12,
                Words.count(most, "call"),
                Face.FINE,
                Ink.MUTED,
                Anchor.END);
    }

    public Drawing draw() {
        return base;
    }

    /** With a stretch of time marked, and a crosshair on the point nearest to a time. */
    public Drawing draw(Optional<Range> marked, Optional<Range> step, OptionalDouble cursor) {
        Drawing drawing = new Drawing();
        marked.ifPresent(range -> drawing.wash(stretch(range), 0, Ink.ACCENT, 0.16));
        drawing.add(base);
        step.map(this::stretch)
                .ifPresent(area -> drawing.fill(new Area(area.x(), plot.bottom() + 1, area.width(), 3), 1, Ink.ACCENT));
        cursor.ifPresent(time -> crosshair(drawing, time));
        return drawing;
    }

    private void crosshair(Drawing drawing, double time) {
        Series.Point nearest = chart.series().stream()
                .flatMap(series -> series.nearest(time).stream())
                .filter(point -> times.contains(point.time()))
                .min(Comparator.comparingDouble(point -> Math.abs(point.time() - time)))
                .orElse(null);
        if (nearest == null) {
            return;
        }
        double x = x(nearest.time());
        drawing.line(Ink.MUTED, 1, x, plot.y(), x, plot.bottom());
        drawing.box(new Area(x, y(nearest.value()), 0, 0).grown(4), 4, Ink.PAPER, Ink.TEXT, 1.5);
        List<String> lines = new ArrayList<>(List.of(Range.number(nearest.value()) + " " + chart.unit() + " at "
                + String.format(Locale.ROOT, "%.3f s", nearest.time())));
        chart.behind().stream()
                .flatMap(series -> series.nearest(nearest.time()).stream()
                        .map(point -> series.name() + ": " + Range.number(point.value()) + " " + chart.unit()))
                .limit(1)
                .forEach(lines::add);
        if (!nearest.error().isEmpty()) {
            lines.add(Words.shortened(
                    Words.printable(nearest.error()
                            .substring(nearest.error().lastIndexOf(": ") + 1)
                            .strip()),
                    40));
        }
        double width = lines.stream().mapToDouble(Face.LABEL::width).max().orElse(0) + 14;
        Area box = new Area(
                x + 8 + width > plot.right() ? x - 8 - width : x + 8, plot.y() + 18, width, lines.size() * 15 + 8);
        drawing.box(box, 5, Ink.CARD, Ink.EDGE, 1);
        for (int i = 0; i < lines.size(); i++) {
            boolean error = i == lines.size() - 1 && !nearest.error().isEmpty();
            drawing.text(
                    box.x() + 7,
                    box.y() + 11.5 + 15 * i,
                    lines.get(i),
                    Face.LABEL,
                    error ? Ink.BAD : i == 0 ? Ink.TEXT : Ink.MUTED);
        }
    }
}
