/** What an operation does: a pure step function over immutable balances and keys. */
@NullMarked
package dev.heddle.book.ledger;

import org.jspecify.annotations.NullMarked;
