package dev.heddle.book.check;

import dev.heddle.book.Unit;
import dev.heddle.book.syntax.BookSyntax;
import dev.heddle.book.syntax.BookSyntax.BlockLine;
import dev.heddle.book.syntax.BookSyntax.DescriptionLine;
import dev.heddle.book.syntax.Token;
import dev.heddle.source.Diagnostics;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The checks that accounts and transfers share. */
final class Rules {
    private static final BigInteger LARGEST = BigInteger.valueOf(Long.MAX_VALUE);
    private static final int MAX_NUMBER_LENGTH = 100;

    private Rules() {}

    /** The first of some lines that a block may have once. */
    static <T extends BlockLine> @Nullable T once(List<T> lines, String what, Diagnostics found) {
        lines.stream()
                .skip(1)
                .forEach(line ->
                        found.error("E003", line.span(), "`" + what + "` stands twice in this block", "Keep one."));
        return lines.isEmpty() ? null : lines.getFirst();
    }

    static String description(List<BlockLine> lines, Diagnostics found) {
        DescriptionLine line = once(BookSyntax.only(DescriptionLine.class, lines), "description", found);
        return line == null ? "" : line.text();
    }

    /** A number as a count of the unit's smallest step. */
    static OptionalLong steps(Token number, Unit unit, Diagnostics found) {
        BigDecimal written = number.text().length() > MAX_NUMBER_LENGTH ? null : new BigDecimal(number.text());
        if (written != null && written.scale() > unit.scale()) {
            found.error(
                    "E011",
                    number.span(),
                    number.text() + " has more decimals than `" + unit.name() + "`, whose scale is " + unit.scale(),
                    "The smallest step is " + unit.format(1) + ".");
            return OptionalLong.empty();
        }
        BigInteger steps =
                written == null ? null : written.setScale(unit.scale()).unscaledValue();
        if (steps == null || steps.abs().compareTo(LARGEST) > 0) {
            found.error(
                    "E011",
                    number.span(),
                    "this number is out of range",
                    "The largest is " + unit.format(LARGEST) + ".");
            return OptionalLong.empty();
        }
        return OptionalLong.of(steps.longValue());
    }
}
