package dev.heddle.provider.builtin;

import dev.heddle.book.ledger.Account;
import dev.heddle.book.ledger.Answer;
import dev.heddle.book.ledger.Balance;
import dev.heddle.book.ledger.BalanceOverflow;
import dev.heddle.book.ledger.HoldState;
import dev.heddle.book.ledger.Key;
import dev.heddle.book.ledger.KeyUse;
import dev.heddle.book.ledger.Ledger;
import dev.heddle.book.ledger.Operation;
import dev.heddle.time.Cancellation;
import dev.heddle.value.BadArgument;
import dev.heddle.value.StepFailure;
import java.util.List;
import java.util.Optional;

/** The interpreter's own ledger, which an exploration can copy and put back. */
public final class BookInMemory implements BookStore {
    private Ledger ledger = Ledger.EMPTY;

    BookInMemory() {}

    public synchronized Ledger ledger() {
        return ledger;
    }

    public synchronized void restore(Ledger earlier) {
        ledger = earlier;
    }

    @Override
    public synchronized Answer apply(Operation operation, Cancellation cancellation) throws StepFailure {
        try {
            Ledger.Applied applied = ledger.apply(operation);
            ledger = applied.after();
            return applied.answer();
        } catch (BalanceOverflow e) {
            throw new StepFailure(operation + " would take a balance beyond 64 bits");
        }
    }

    @Override
    public Balance balance(Account account, Cancellation cancellation) {
        return ledger().balance(account);
    }

    @Override
    public Optional<HoldState> status(Key key, Cancellation cancellation) {
        return Optional.ofNullable(ledger().hold(key)).map(KeyUse.Hold::state);
    }

    @Override
    public synchronized List<Key> pass(long seconds, Cancellation cancellation) throws BadArgument {
        if (seconds > Long.MAX_VALUE - ledger.clockSeconds()) {
            throw new BadArgument("`duration` takes the book's clock beyond 64 bits");
        }
        Ledger.Passed passed = ledger.pass(seconds);
        ledger = passed.after();
        return passed.expired();
    }
}
