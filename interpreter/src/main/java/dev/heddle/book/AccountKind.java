package dev.heddle.book;

import dev.heddle.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A declared account; with values for its parameters it is one account. An outside kind has no bounds.
 *
 * @param index its place among the book's accounts
 */
public record AccountKind(
        int index,
        String name,
        List<String> params,
        Unit unit,
        @Nullable Bound lower,
        @Nullable Bound upper,
        String description,
        Span span) {

    public record Bound(long limit, String reason, Span span) {}

    public boolean outside() {
        return lower == null && upper == null;
    }
}
