package dev.heddle.scenario;

import dev.heddle.journal.Verdict;

/** The parts of a scenario, in the order in which they run. */
public enum Section {
    SETUP("setup", Verdict.ERRORED),
    STEADY_STATE("steadyState", Verdict.INCONCLUSIVE),
    METHOD("method", Verdict.FAILED),
    RECOVERY("steadyState:recovery", Verdict.FAILED),
    VERIFY("verify", Verdict.FAILED),
    TEARDOWN("teardown", Verdict.PASSED);

    public final String word;

    /** The scenario's verdict if its first failure is here. Teardown decides nothing. */
    public final Verdict atFailure;

    Section(String word, Verdict atFailure) {
        this.word = word;
        this.atFailure = atFailure;
    }

    /** Teardown has none. */
    @SuppressWarnings("EnumOrdinal") // They are declared in the order in which they run.
    public Section next() {
        return values()[ordinal() + 1];
    }

    /** Whether a failure leads straight to teardown. The sections after the method carry on. */
    public boolean stopsOnFail() {
        return compareTo(METHOD) <= 0;
    }
}
