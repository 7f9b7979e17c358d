package dev.heddle.provider;

import dev.heddle.time.Timekeeper;
import dev.heddle.value.Statistics;
import java.time.Instant;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Times calls for {@code sample} and {@code load}. Safe for several threads. */
public final class Samples {
    public static final int MAX_CALLS = 1_000_000;

    public interface Listener {
        void taken(Instant at, double latencyMs, @Nullable String error);
    }

    private final Call call;
    private final DoubleStream.Builder latencies = DoubleStream.builder();
    private int errors;

    public Samples(Call call) {
        this.call = call;
    }

    /** Records a call that was due at a time and has just ended. */
    public void add(Instant due, @Nullable String error) {
        double latencyMs = Timekeeper.millisBetween(due, call.time().now());
        synchronized (this) {
            latencies.add(latencyMs);
            errors += error == null ? 0 : 1;
            call.listener().taken(due, latencyMs, error);
        }
    }

    /** Ends the measuring. If the call was cancelled, the statistics so far go with that failure. */
    public synchronized Observation finish(JsonNode meta) throws Cancelled {
        Observation result = new Observation(
                Statistics.of(latencies.build().toArray(), errors).value(), "", meta);
        if (call.cancellation().isCancelled()) {
            throw new Cancelled(call.cancellation().why(), result);
        }
        return result;
    }
}
