package dev.heddle.book.explore;

import dev.heddle.book.ledger.Answer;
import dev.heddle.book.ledger.BalanceOverflow;
import dev.heddle.book.ledger.BoundMiss;
import dev.heddle.book.ledger.Key;
import dev.heddle.book.ledger.Ledger;
import dev.heddle.book.scenario.Codes;
import dev.heddle.book.scenario.Step.Call;
import dev.heddle.book.scenario.Step.Pass;
import dev.heddle.book.scenario.Step.Turn;
import dev.heddle.source.Diagnostic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one turn did to the ledger. */
public sealed interface Moment {
    Ledger before();

    Ledger after();

    /** Before the first turn. */
    record Start() implements Moment {
        @Override
        public Ledger before() {
            return Ledger.EMPTY;
        }

        @Override
        public Ledger after() {
            return Ledger.EMPTY;
        }
    }

    record Answered(
            Call call,
            Ledger before,
            Ledger after,
            Answer answer,
            @Nullable BoundMiss miss) implements Moment {}

    record Waited(Pass pass, Ledger before, Ledger after, List<Key> expired) implements Moment {}

    static Moment of(Turn turn, Ledger before) {
        return switch (turn) {
            case Call call -> {
                Ledger.Applied applied = before.apply(call.operation());
                yield new Answered(call, before, applied.after(), applied.answer(), applied.miss());
            }
            case Pass pass -> {
                Ledger.Passed passed = before.pass(pass.seconds());
                yield new Waited(pass, before, passed.after(), passed.expired());
            }
        };
    }

    /** The same, with an overflow as an error at the turn's place. */
    static Moment taken(Turn turn, Ledger before) throws RunError {
        try {
            return of(turn, before);
        } catch (BalanceOverflow overflow) {
            throw new RunError(Diagnostic.error(
                    Codes.OVERFLOW,
                    turn.span(),
                    String.valueOf(overflow.getMessage()),
                    "Use smaller amounts, or a smaller scale."));
        }
    }

    default @Nullable Turn turn() {
        return switch (this) {
            case Start _ -> null;
            case Answered answered -> answered.call();
            case Waited waited -> waited.pass();
        };
    }
}
