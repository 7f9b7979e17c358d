package dev.heddle.book;

import java.math.BigDecimal;
import java.math.BigInteger;

/** What an account counts. Amounts are whole numbers of its smallest step, 10^-scale. */
public record Unit(String name, int scale) {
    /** 1250 at scale 2 is {@code 12.50}. */
    public String format(long steps) {
        return format(BigInteger.valueOf(steps));
    }

    public String format(BigInteger steps) {
        return new BigDecimal(steps, scale).toPlainString();
    }
}
