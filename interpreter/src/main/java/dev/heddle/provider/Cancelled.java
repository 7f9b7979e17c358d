package dev.heddle.provider;

import dev.heddle.time.Cancellation;
import dev.heddle.value.Values;

/** A verb that was cut short. What it has seen is what stopping it as a background task gives. */
public final class Cancelled extends Observed {
    private final boolean timedOut;

    public Cancelled(Cancellation.Why why, Observation seen) {
        super(why.words(), seen);
        this.timedOut = why.timedOut();
    }

    public Cancelled(Cancellation cancellation) {
        this(cancellation.why(), Observation.of(Values.of("")));
    }

    public boolean timedOut() {
        return timedOut;
    }
}
