package dev.heddle.book.ledger;

/** A balance would leave 64 bits. That is an error of the run, not a refusal. */
public final class BalanceOverflow extends RuntimeException {
    BalanceOverflow(Account account) {
        super("the balance of " + account + " would no longer fit in 64 bits");
    }
}
