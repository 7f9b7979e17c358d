package dev.heddle.journal;

/** Hears a run's events. */
public interface RunListener {
    /** Every event once, in an order that does not depend on timing. Never called by two threads at once. */
    void journal(Event event);

    /** Every event once, as it happens, on whichever thread it happens. */
    default void live(Event event) {}
}
