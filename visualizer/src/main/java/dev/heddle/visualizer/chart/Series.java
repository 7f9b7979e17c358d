package dev.heddle.visualizer.chart;

import dev.heddle.visualizer.drawing.Ink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Points in order of time, which is in seconds. */
public final class Series {
    public record Point(double time, double value, String error) {}

    private final String name;
    private final Ink ink;
    private final List<Point> points;

    public Series(String name, Ink ink, Stream<Point> points) {
        this.name = name;
        this.ink = ink;
        this.points = points.sorted(Comparator.comparingDouble(Point::time)).toList();
    }

    public String name() {
        return name;
    }

    public Ink ink() {
        return ink;
    }

    public List<Point> points() {
        return points;
    }

    public List<Point> within(Range times) {
        return points.subList(firstFrom(times.from()), firstFrom(Math.nextUp(times.to())));
    }

    public Optional<Point> nearest(double time) {
        int after = firstFrom(time);
        return points.subList(Math.max(0, after - 1), Math.min(points.size(), after + 1)).stream()
                .min(Comparator.comparingDouble(point -> Math.abs(point.time() - time)));
    }

    private int firstFrom(double time) {
        int low = 0;
        int high = points.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (points.get(middle).time() < time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The least and the greatest point of each column, so that no spike is lost however many points share it. */
    List<Point> thinned(Range times, int columns) {
        List<Point> kept = new ArrayList<>();
        Comparator<Point> byValue = Comparator.comparingDouble(Point::value);
        for (int column = 0; column < columns; column++) {
            int end = column == columns - 1
                    ? firstFrom(Math.nextUp(times.to()))
                    : firstFrom(times.at((column + 1.0) / columns));
            List<Point> shared = points.subList(firstFrom(times.at((double) column / columns)), end);
            if (!shared.isEmpty()) {
                Stream.of(Collections.min(shared, byValue), Collections.max(shared, byValue))
                        .distinct()
                        .sorted(Comparator.comparingDouble(Point::time))
                        .forEach(kept::add);
            }
        }
        return kept;
    }
}
