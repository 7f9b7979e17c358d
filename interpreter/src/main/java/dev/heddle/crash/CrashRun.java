package dev.heddle.crash;

import java.util.function.Consumer;

/** One run of a system: a store and a counter that last over its attempts. */
public interface CrashRun extends AutoCloseable {
    /**
     * Starts or resumes an attempt, and crashes it at its {@code crashAt}-th durable write, counted from 1 in each
     * attempt; 0 means never. That write is lost, and all before it stays.
     *
     * @return true if the attempt crashed, and false if the run reached an end
     */
    boolean step(int crashAt);

    /** How often the effect has happened. */
    int fired();

    /** Whether the run ended because it could not know if the effect had happened. */
    default boolean halted() {
        return false;
    }

    /** Called before the first attempt of a replay. A run that reports its events can be shown one by one. */
    default void reportTo(Consumer<CrashEvent> listener) {}

    @Override
    default void close() {}
}
