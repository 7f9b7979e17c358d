package dev.heddle.scenario;

import static java.util.Objects.requireNonNullElse;

import dev.heddle.provider.Signature;
import dev.heddle.provider.Signature.Kind;

/** What a step's {@code run} names. */
public sealed interface Callee {
    Signature signature();

    record OfBuiltin(Builtin builtin) implements Callee {
        @Override
        public Signature signature() {
            return builtin.signature;
        }
    }

    record OfProvider(String instance, String type, Signature signature) implements Callee {}

    record OfComposed(Resource.ComposedVerb verb, Signature signature) implements Callee {}

    default boolean isBlock() {
        return this instanceof OfBuiltin(Builtin builtin) && builtin.isBlock();
    }

    /** Whether it changes the system under test; {@code sleep} and {@code stop_background} are actions that do not. */
    default boolean isMutating() {
        return signature().kind() == Kind.ACTION
                && !(this instanceof OfBuiltin(Builtin builtin)
                        && (builtin == Builtin.SLEEP || builtin == Builtin.STOP_BACKGROUND));
    }

    default Kind kindOf(ScenarioStep step) {
        return requireNonNullElse(step.kind(), signature().kind());
    }

    default Signature.Effect effectOf(ScenarioStep step) {
        return requireNonNullElse(step.effect(), signature().effect());
    }
}
