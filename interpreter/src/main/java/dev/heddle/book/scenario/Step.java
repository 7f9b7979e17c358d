package dev.heddle.book.scenario;

import dev.heddle.book.ledger.Operation;
import dev.heddle.source.Span;
import java.util.List;

/** One item of a scenario's {@code steps}. */
public sealed interface Step {
    Span span();

    /** Something that happens at one instant. An order is a sequence of turns. */
    sealed interface Turn extends Step {
        /** Its place among all the scenario's turns, as they are written. */
        int id();

        /** Counted from 1 inside a {@code together}, and 0 outside. */
        int caller();
    }

    record Call(int id, int caller, Operation operation, Span span) implements Turn {
        /** Such as "caller 2: ", to stand before the call. Empty outside a race. */
        public String who() {
            return caller == 0 ? "" : "caller " + caller + ": ";
        }
    }

    record Pass(int id, long seconds, String written, Span span) implements Turn {
        @Override
        public int caller() {
            return 0;
        }
    }

    record Together(List<List<Call>> callers, Span span) implements Step {
        public List<Call> calls() {
            return callers.stream().flatMap(List::stream).toList();
        }
    }
}
