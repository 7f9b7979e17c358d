package dev.heddle.book.scenario;

import java.math.BigInteger;
import java.util.List;

/** Counts the ways to merge sequences so that each keeps its own order. */
public final class Interleavings {
    private Interleavings() {}

    /** The multinomial of the sequences' lengths. */
    public static BigInteger of(List<Integer> lengths) {
        BigInteger ways = BigInteger.ONE;
        int placed = 0;
        for (int length : lengths) {
            for (int own = 1; own <= length; own++) {
                ways = ways.multiply(BigInteger.valueOf(++placed)).divide(BigInteger.valueOf(own));
            }
        }
        return ways;
    }
}
