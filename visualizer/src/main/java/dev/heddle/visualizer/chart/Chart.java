package dev.heddle.visualizer.chart;

import dev.heddle.visualizer.drawing.Ink;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a chart shows.
 *
 * @param series the first is the one that the histogram is of
 * @param behind drawn faintly under the others, such as an earlier run
 */
public record Chart(
        String unit, Range times, List<Series> series, List<Series> behind, List<Band> bands, List<Level> levels) {
    public record Band(Range times, String label, Ink ink) {}

    /** A line across the chart. A limit is labelled in the plot, and a statistic beside the histogram. */
    public record Level(double value, String label, Ink ink, boolean isLimit) {}

    Stream<Series> all() {
        return Stream.concat(series.stream(), behind.stream());
    }
}
