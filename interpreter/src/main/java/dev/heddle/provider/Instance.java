package dev.heddle.provider;

import dev.heddle.value.StepFailure;

/** A configured provider. Its verbs may be called from several threads at once. */
public interface Instance extends AutoCloseable {
    /** Called before the scenario's first step. */
    default void start() throws StepFailure {}

    /** Called before its calls are timed, so that its own start-up does not count as latency. */
    default void warmUp() {}

    @Override
    default void close() {}
}
