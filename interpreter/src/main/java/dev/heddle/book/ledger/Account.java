package dev.heddle.book.ledger;

import dev.heddle.book.AccountKind;
import dev.heddle.source.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An account kind with its argument values. Ordered by declaration, then by arguments. */
public record Account(AccountKind kind, List<String> args) implements Comparable<Account> {
    @Override
    public int compareTo(Account other) {
        int byKind = Integer.compare(kind.index(), other.kind.index());
        return byKind != 0 ? byKind : Key.compareValues(args, other.args);
    }

    // Within a book the index names the kind, and is far cheaper to compare than the declaration.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Account account && kind.index() == account.kind.index() && args.equals(account.args);
    }

    @Override
    public int hashCode() {
        return 31 * args.hashCode() + kind.index();
    }

    @Override
    public String toString() {
        return args.isEmpty() ? kind.name() : kind.name() + "(" + Words.printable(String.join(", ", args)) + ")";
    }
}
