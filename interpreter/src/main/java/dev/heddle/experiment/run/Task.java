package dev.heddle.experiment.run;

import dev.heddle.time.Cancellation;
import dev.heddle.time.Timekeeper;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Work beside the main line of a run. It starts and is waited for through the clock, so that a fake clock sees all waiting. */
final class Task {
    private final Timekeeper time;
    private final Cancellation done = new Cancellation();
    private volatile @Nullable RuntimeException failure;

    Task(Timekeeper time, Runnable work) {
        this.time = time;
        var _ = time.after(Duration.ZERO, () -> {
            try {
                work.run();
            } catch (RuntimeException e) {
                failure = e;
            } finally {
                done.cancel(Cancellation.Why.STOPPED);
            }
        });
    }

    /** Says whether it has ended by then. */
    boolean endsWithin(Duration limit) {
        time.sleep(limit, done);
        return done.isCancelled();
    }

    void join() {
        while (!done.isCancelled()) {
            time.sleep(Duration.ofDays(365), done);
        }
        if (failure != null) {
            throw failure;
        }
    }
}
