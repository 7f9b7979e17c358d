package dev.heddle.scenario.run;

import static java.util.Objects.requireNonNull;

import dev.heddle.journal.Event;
import dev.heddle.journal.RunListener;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a strand of work puts its events. A holding sink keeps them from the journal until it is released. */
final class Sink {
    private final RunListener listener;
    private final @Nullable List<Event> held;

    Sink(RunListener listener) {
        this(listener, null);
    }

    private Sink(RunListener listener, @Nullable List<Event> held) {
        this.listener = listener;
        this.held = held;
    }

    /** For work that keeps no journal. */
    static Sink nowhere() {
        return new Sink(_ -> {});
    }

    Sink holding() {
        return new Sink(listener, new ArrayList<>());
    }

    void emit(Event event) {
        listener.live(event);
        record(event);
    }

    private synchronized void record(Event event) {
        if (held == null) {
            listener.journal(event);
        } else {
            held.add(event);
        }
    }

    /** Its work must be over. */
    void releaseTo(Sink outer) {
        requireNonNull(held).forEach(outer::record);
    }
}
