package dev.heddle.scenario.run;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pcollections.ConsPStack;
import org.pcollections.PStack;

/** The results of the steps so far. It shares all but its end with the trail before it, and keeps its hash. */
final class Trail {
    static final Trail EMPTY = new Trail(ConsPStack.empty(), 0);

    private final PStack<StepResult> latestFirst;
    private final int hash;

    private Trail(PStack<StepResult> latestFirst, int hash) {
        this.latestFirst = latestFirst;
        this.hash = hash;
    }

    Trail then(StepResult result) {
        return new Trail(latestFirst.plus(result), Integer.rotateLeft(hash * 0x9E3779B9, 13) + result.hashCode());
    }

    Trail then(Trail later) {
        Trail all = this;
        for (StepResult result : later.results()) {
            all = all.then(result);
        }
        return all;
    }

    List<StepResult> results() {
        return List.copyOf(latestFirst).reversed();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Trail trail && hash == trail.hash && latestFirst.equals(trail.latestFirst);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
