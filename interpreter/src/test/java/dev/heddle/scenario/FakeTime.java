package dev.heddle.scenario;

import dev.heddle.time.Cancellation;
import dev.heddle.time.Timekeeper;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.PriorityQueue;

/** A clock that only sleeping moves, at once. Exact while one thread sleeps at a time. */
public final class FakeTime implements Timekeeper {
    private record Timer(Instant due, Runnable action) {}

    private final PriorityQueue<Timer> timers = new PriorityQueue<>(Comparator.comparing(Timer::due));
    private Instant now = Instant.parse("2026-01-01T00:00:00Z");

    @Override
    public synchronized Instant now() {
        return now;
    }

    @Override
    public synchronized void sleep(Duration length, Cancellation cancellation) {
        Instant end = now.plus(length);
        while (!cancellation.isCancelled()
                && !timers.isEmpty()
                && !timers.peek().due().isAfter(end)) {
            Timer timer = timers.poll();
            now = timer.due();
            timer.action().run();
        }
        now = cancellation.isCancelled() ? now : end;
    }

    @Override
    public synchronized Cancellation.Handle after(Duration delay, Runnable action) {
        Timer timer = new Timer(now.plus(delay), action);
        timers.add(timer);
        return () -> {
            synchronized (this) {
                timers.remove(timer);
            }
        };
    }
}
