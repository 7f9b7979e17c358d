package dev.heddle.provider;

import dev.heddle.value.StepFailure;

/** A signature, and what calling it does. */
public record Verb<I extends Instance>(Signature signature, Body<I> body) {
    public interface Body<I> {
        /** Must end soon after the call is cancelled, by throwing {@link Cancelled}. */
        Observation run(I instance, Call call) throws StepFailure;
    }
}
