package dev.heddle.crash;

/** Something with a side effect that must not repeat, wherever it crashes. */
public interface CrashSystem {
    /** A run with an empty store, whose effect has not fired. */
    CrashRun newRun();

    /** How many durable writes a clean run makes. It is asked after the first clean run, so it may be measured. */
    int writes();
}
