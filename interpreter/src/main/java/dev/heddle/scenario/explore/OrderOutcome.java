package dev.heddle.scenario.explore;

import java.math.BigInteger;

/**
 * The orders with the same verdict, step verdicts and captured values.
 *
 * @param number from 1
 * @param simplest one of them with the fewest switches between branches
 */
public record OrderOutcome(int number, BigInteger orders, Order simplest) {
    public boolean failed() {
        return simplest.failed();
    }
}
