package dev.heddle.experiment.journal;

/** The stretches of a run, in their order. {@code DURING} is the method. */
public enum Phase {
    LOAD("load"),
    BASELINE("baseline"),
    BEFORE("hypothesis before"),
    DURING("method"),
    AFTER("hypothesis after"),
    POST("recovery"),
    ROLLBACK("rollbacks"),
    ANALYSIS("analysis");

    public final String words;

    Phase(String words) {
        this.words = words;
    }
}
