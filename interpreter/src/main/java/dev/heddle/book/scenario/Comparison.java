package dev.heddle.book.scenario;

import java.math.BigInteger;
import java.util.function.IntPredicate;
import java.util.function.Predicate;

/** A test of an exact integer, and the words for it, such as "at most 1". */
public record Comparison(String words, Predicate<BigInteger> test) {
    static Comparison equalTo(BigInteger number) {
        return new Comparison(number.toString(), number::equals);
    }

    static Comparison ordered(String words, BigInteger number, IntPredicate sign) {
        return new Comparison(words + " " + number, actual -> sign.test(actual.compareTo(number)));
    }
}
