package dev.heddle.provider;

import dev.heddle.value.StepFailure;
import java.util.List;

/**
 * A family of verbs. A user's own are found by {@link java.util.ServiceLoader}, so loading one must be cheap.
 *
 * @param <I> one configured instance, which lasts for one scenario
 */
public interface Provider<I extends Instance> {
    /** What a project calls it in {@code source}. */
    String type();

    String help();

    List<Arg> config();

    List<Verb<I>> verbs();

    /** Checks the config, and touches nothing: validation calls this too, and drops the instance unclosed. */
    I configure(Args config, Surroundings surroundings) throws StepFailure;
}
