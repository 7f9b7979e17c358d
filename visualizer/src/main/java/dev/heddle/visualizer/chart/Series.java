package dev.heddle.visualizer.chart;

import static java.util.Objects.requireNonNullElse;

import dev.heddle.visualizer.drawing.Ink;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Points in order of time, which is in seconds. They are kept in plain arrays, since each frame may read millions. */
public final class Series {
    public record Point(double time, double value, String error) {}

    private static final Comparator<Point> BY_TIME = Comparator.comparingDouble(Point::time);

    private static final class Columns {
        double[] times = new double[0];
        double[] values = new double[0];

        /** Null where there is none. */
        @Nullable
        String[] errors = new String[0];

        int size;
    }

    private final String name;
    private final Ink ink;
    private final Columns columns;

    public Series(String name, Ink ink, Stream<Point> points) {
        this(name, ink, new Columns());
        add(points);
    }

    private Series(String name, Ink ink, Columns columns) {
        this.name = name;
        this.ink = ink;
        this.columns = columns;
    }

    /** The same points, and those that are added later. */
    public Series shownAs(String otherName, Ink otherInk) {
        return new Series(otherName, otherInk, columns);
    }

    /** They are merged in from the end, so recent ones cost only their own number. */
    public void add(Stream<Point> more) {
        List<Point> sorted = more.sorted(BY_TIME).toList();
        int old = columns.size - 1;
        columns.size += sorted.size();
        if (columns.size > columns.times.length) {
            int room = columns.size + columns.size / 4;
            columns.times = Arrays.copyOf(columns.times, room);
            columns.values = Arrays.copyOf(columns.values, room);
            columns.errors = Arrays.copyOf(columns.errors, room);
        }
        int place = columns.size - 1;
        for (Point point : sorted.reversed()) {
            for (; old >= 0 && columns.times[old] > point.time(); old--) {
                put(place--, point(old));
            }
            put(place--, point);
        }
    }

    private void put(int index, Point point) {
        columns.times[index] = point.time();
        columns.values[index] = point.value();
        columns.errors[index] = point.error().isEmpty() ? null : point.error();
    }

    private Point point(int index) {
        return new Point(columns.times[index], columns.values[index], requireNonNullElse(columns.errors[index], ""));
    }

    public String name() {
        return name;
    }

    public Ink ink() {
        return ink;
    }

    /** From the first point to the last. There must be one. */
    public Range times() {
        return new Range(columns.times[0], columns.times[columns.size - 1]);
    }

    public Optional<Point> nearest(double time) {
        int after = firstFrom(time);
        return IntStream.range(Math.max(0, after - 1), Math.min(columns.size, after + 1))
                .mapToObj(this::point)
                .min(Comparator.comparingDouble(point -> Math.abs(point.time() - time)));
    }

    private int firstFrom(double time) {
        int low = 0;
        int high = columns.size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (columns.times[middle] < time) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int firstAfter(Range times) {
        return firstFrom(Math.nextUp(times.to()));
    }

    void forEachError(Range times, Consumer<Point> action) {
        int end = firstAfter(times);
        for (int i = firstFrom(times.from()); i < end; i++) {
            if (columns.errors[i] != null) {
                action.accept(point(i));
            }
        }
    }

    /** How many points lie in each of so many equal parts of the values. Those beyond count with the nearest. */
    int[] histogram(Range times, Range over, int parts) {
        int[] counts = new int[parts];
        double[] values = columns.values;
        double from = over.from();
        double scale = parts / over.length();
        int end = firstAfter(times);
        for (int i = firstFrom(times.from()); i < end; i++) {
            counts[Math.max(0, Math.min(parts - 1, (int) ((values[i] - from) * scale)))]++;
        }
        return counts;
    }

    /** The least and the greatest point of each column, so that no spike is lost however many points share it. */
    List<Point> thinned(Range times, int count) {
        List<Point> kept = new ArrayList<>();
        int start = firstFrom(times.from());
        for (int column = 0; column < count; column++) {
            int end = column == count - 1 ? firstAfter(times) : firstFrom(times.at((column + 1.0) / count));
            if (start < end) {
                keepExtremes(start, end, kept);
                start = end;
            }
        }
        return kept;
    }

    private void keepExtremes(int start, int end, List<Point> kept) {
        double[] values = columns.values;
        int least = start;
        int greatest = start;
        double low = values[start];
        double high = low;
        for (int i = start + 1; i < end; i++) {
            if (values[i] < low) {
                low = values[i];
                least = i;
            } else if (values[i] > high) {
                high = values[i];
                greatest = i;
            }
        }
        kept.add(point(Math.min(least, greatest)));
        if (least != greatest) {
            kept.add(point(Math.max(least, greatest)));
        }
    }
}
