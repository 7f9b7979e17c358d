package dev.heddle.app.demo;

import dev.heddle.time.Timekeeper;
import java.util.OptionalDouble;
import java.util.concurrent.ThreadLocalRandom;

/** Stands for a payment service that can be made slow or be taken down. */
final class Payments {
    private static final double USUAL_MS = 25;
    private static final double JITTER_MS = 8;
    /** A backlog takes this long to build, and as long again to drain unless told otherwise. */
    private static final double BUILD_S = 1.5;

    private double fromMs;
    private double toMs;
    private double overS = 1;
    private long sinceNanos = System.nanoTime();
    private long upAtNanos = System.nanoTime();

    /** The delay moves to its new level gradually, as a queue's does. */
    synchronized void slowTo(double extraMs, OptionalDouble seconds) {
        fromMs = extraMs();
        toMs = extraMs;
        overS = Math.max(1e-3, seconds.orElse(BUILD_S));
        sinceNanos = System.nanoTime();
    }

    synchronized void takeDown(double seconds) {
        upAtNanos = System.nanoTime() + Timekeeper.seconds(seconds).toNanos();
    }

    private synchronized boolean isUp() {
        return System.nanoTime() - upAtNanos >= 0;
    }

    private synchronized double extraMs() {
        return fromMs + (toMs - fromMs) * Math.min(1, (System.nanoTime() - sinceNanos) / 1e9 / overS);
    }

    /** Takes as long as a quote takes now, and says whether there is one. */
    boolean quote() throws InterruptedException {
        Thread.sleep(Timekeeper.seconds(
                (USUAL_MS + extraMs() + ThreadLocalRandom.current().nextDouble(JITTER_MS)) / 1000));
        return isUp();
    }
}
