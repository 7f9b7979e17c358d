package dev.heddle.visualizer.chart;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** A stretch of an axis. */
public record Range(double from, double to) {
    public static Range between(double a, double b) {
        return new Range(Math.min(a, b), Math.max(a, b));
    }

    public double length() {
        return to - from;
    }

    public boolean contains(double value) {
        return from <= value && value <= to;
    }

    public double at(double fraction) {
        return from + fraction * length();
    }

    public double fractionOf(double value) {
        return length() == 0 ? 0 : (value - from) / length();
    }

    /** Round values within it, about as many as asked for. */
    public List<Double> ticks(int about) {
        double rough = length() / Math.max(1, about);
        if (!(rough > 0)) {
            return List.of(from);
        }
        double power = Math.pow(10, Math.floor(Math.log10(rough)));
        double step = power
                * DoubleStream.of(1, 2, 5, 10)
                        .filter(factor -> factor * power >= rough)
                        .findFirst()
                        .orElse(10);
        return LongStream.rangeClosed((long) Math.ceil(from / step), (long) Math.floor(to / step))
                .mapToObj(i -> i * step)
                .toList();
    }

    /** Enough digits to tell neighbouring ticks apart. */
    public static String tick(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(7))
                .stripTrailingZeros()
                .toPlainString();
    }
}
