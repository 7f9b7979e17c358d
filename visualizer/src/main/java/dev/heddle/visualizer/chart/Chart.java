package dev.heddle.visualizer.chart;

import dev.heddle.visualizer.drawing.Ink;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * What a chart shows.
 *
 * @param series the first is the one that the histogram is of
 * @param behind drawn faintly under the others, such as an earlier run
 */
public record Chart(
        String unit,
        Range times,
        List<Series> series,
        List<Series> behind,
        List<Band> bands,
        List<Level> levels,
        Optional<Story> story) {
    public record Band(Range times, String label, Ink ink) {}

    /** A line across the chart. A limit is labelled in the plot, and a statistic beside the histogram. */
    public record Level(double value, String label, Ink ink, boolean isLimit) {}

    /** A moment on the time axis; with a value, a ring on the curve. */
    public record Marker(double time, OptionalDouble value, String label, Ink ink) {}

    /**
     * What is told of a probe, in place of a histogram.
     *
     * @param healthy the values that pass
     * @param misses the samples that have no value
     * @param measures stretches of time that are bracketed and named
     */
    public record Story(
            String title,
            String subtitle,
            Optional<Range> healthy,
            Series misses,
            List<Marker> markers,
            List<Band> measures) {}

    Stream<Series> all() {
        return Stream.concat(series.stream(), behind.stream());
    }

    String withUnit(String number) {
        return unit.isEmpty() ? number : number + " " + unit;
    }
}
