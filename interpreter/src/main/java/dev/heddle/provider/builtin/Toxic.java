package dev.heddle.provider.builtin;

/** A fault on one direction of a proxy's connections. */
sealed interface Toxic {
    record Latency(double latencyMs, double jitterMs) implements Toxic {}

    record Bandwidth(double kilobytesPerSecond) implements Toxic {}

    /**
     * Drops all data on a share of the connections.
     *
     * @param closeAfterMs when to close such a connection; 0 for only when the fault is cleared
     */
    record Silence(double share, double closeAfterMs) implements Toxic {}
}
