package dev.heddle.book;

/** A value given for a transfer's parameter. */
public sealed interface Argument {
    /** As a scenario writes it: an amount is in smallest steps. */
    String written();

    record Text(String value) implements Argument {
        @Override
        public String written() {
            return value;
        }
    }

    record Amount(long steps) implements Argument {
        @Override
        public String written() {
            return Long.toString(steps);
        }
    }
}
