package dev.heddle.book.explore;

import dev.heddle.book.scenario.Expectation;
import java.math.BigInteger;

/** An expectation that does not hold: in how many orders, and an outcome that breaks it. */
public record Breach(Expectation expectation, BigInteger orders, Outcome example) {}
