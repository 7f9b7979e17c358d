package dev.heddle.scenario;

/** The parts of a scenario, in the order in which they run. */
public enum Section {
    SETUP("setup"),
    STEADY_STATE("steadyState"),
    METHOD("method"),
    RECOVERY("steadyState:recovery"),
    VERIFY("verify"),
    TEARDOWN("teardown");

    public final String word;

    Section(String word) {
        this.word = word;
    }
}
