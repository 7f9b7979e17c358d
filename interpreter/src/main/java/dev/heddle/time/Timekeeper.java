package dev.heddle.time;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** A clock that engines can be given a fake of. */
public interface Timekeeper {
    /** Never goes back. */
    Instant now();

    /** Returns early if the work is cancelled. */
    void sleep(Duration length, Cancellation cancellation);

    /** Runs the action after the delay, unless the handle is closed first. */
    Cancellation.Handle after(Duration delay, Runnable action);

    /** The wall clock as it was at this call, carried on by the monotonic one. */
    static Timekeeper system() {
        Instant origin = Instant.now();
        long originNanos = System.nanoTime();
        return new Timekeeper() {
            @Override
            public Instant now() {
                return origin.plusNanos(System.nanoTime() - originNanos);
            }

            @Override
            public void sleep(Duration length, Cancellation cancellation) {
                cancellation.awaitAtMost(length);
            }

            @Override
            public Cancellation.Handle after(Duration delay, Runnable action) {
                Future<?> timer = ForkJoinPool.commonPool()
                        .schedule(() -> Thread.startVirtualThread(action), delay.toNanos(), TimeUnit.NANOSECONDS);
                return () -> timer.cancel(false);
            }
        };
    }

    /** Held to what a duration in nanoseconds can be. */
    static Duration seconds(double seconds) {
        return Duration.ofNanos((long) Math.clamp(seconds * 1e9, 0, 4e18));
    }

    /** To the microsecond. */
    static double millisBetween(Instant start, Instant end) {
        return Duration.between(start, end).dividedBy(1000).toNanos() / 1000.0;
    }
}
