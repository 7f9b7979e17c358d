package dev.heddle.book.ledger;

import dev.heddle.book.AccountKind;

/**
 * The numbers behind a bound's refusal.
 *
 * @param balance as the operation's earlier moves had left it
 * @param move counted from 0
 */
public record BoundMiss(
        Account account, AccountKind.Bound bound, boolean lower, Balance balance, long amount, int move) {}
