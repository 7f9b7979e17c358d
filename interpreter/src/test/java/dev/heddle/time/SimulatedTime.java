package dev.heddle.time;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.Semaphore;

/** A clock under which one thread runs at a time, and time moves only when all sleep. So every run is the same. */
public final class SimulatedTime implements Timekeeper {
    private record Turn(long dueNs, long order, Runnable wake) {}

    public static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

    private final PriorityQueue<Turn> turns =
            new PriorityQueue<>(Comparator.comparingLong(Turn::dueNs).thenComparingLong(Turn::order));
    private long nowNs;
    private long made;

    @Override
    public synchronized Instant now() {
        return START.plusNanos(nowNs);
    }

    public double seconds() {
        return Duration.between(START, now()).toNanos() / 1e9;
    }

    private synchronized Turn queue(Duration delay, Runnable wake) {
        Turn turn = new Turn(nowNs + delay.toNanos(), made++, wake);
        turns.add(turn);
        return turn;
    }

    private synchronized boolean withdraw(Turn turn) {
        return turns.remove(turn);
    }

    private synchronized void passOn() {
        Turn next = turns.remove();
        nowNs = next.dueNs();
        next.wake().run();
    }

    @Override
    public void sleep(Duration length, Cancellation cancellation) {
        Semaphore woken = new Semaphore(0);
        Turn turn = queue(length, woken::release);
        try (var _ = cancellation.onCancel(() -> {
            if (withdraw(turn)) {
                queue(Duration.ZERO, woken::release);
            }
        })) {
            passOn();
            woken.acquireUninterruptibly();
        }
    }

    @Override
    public Cancellation.Handle after(Duration delay, Runnable action) {
        Turn turn = queue(
                delay,
                () -> Thread.startVirtualThread(() -> {
                    action.run();
                    passOn();
                }));
        return () -> withdraw(turn);
    }
}
