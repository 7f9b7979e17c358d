package dev.heddle.scenario.run;

import dev.heddle.time.Cancellation;

/** The user's way to end a run. The first request skips to teardown, and the second cuts that short too. */
public final class Halt {
    private final Cancellation work = new Cancellation();
    private final Cancellation teardown = new Cancellation();

    public synchronized void request() {
        (work.isCancelled() ? teardown : work).cancel(Cancellation.Why.STOPPED);
    }

    public boolean isRequested() {
        return work.isCancelled();
    }

    public Cancellation work() {
        return work;
    }

    Cancellation teardown() {
        return teardown;
    }
}
