package dev.heddle.book.scenario;

import dev.heddle.book.ledger.Account;
import dev.heddle.book.ledger.Answer;
import dev.heddle.book.ledger.Balance;
import dev.heddle.book.ledger.Key;
import dev.heddle.book.ledger.KeyUse;
import dev.heddle.book.ledger.Ledger;
import dev.heddle.book.scenario.Step.Call;
import dev.heddle.source.Span;
import dev.heddle.source.Words;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;

/** Something that must hold in every outcome. */
public sealed interface Expectation {
    Span span();

    /** What is wanted, to follow the word "expected". */
    String wanted();

    boolean holds(Function<Call, Answer> answers, Ledger end);

    /** What an outcome has instead. */
    String actual(Function<Call, Answer> answers, Ledger end);

    record OfAnswer(Call call, List<String> words, Span span) implements Expectation {
        @Override
        public String wanted() {
            return call.operation().title() + " to answer " + String.join(" or ", words);
        }

        @Override
        public boolean holds(Function<Call, Answer> answers, Ledger end) {
            return words.stream().anyMatch(answers.apply(call)::is);
        }

        @Override
        public String actual(Function<Call, Answer> answers, Ledger end) {
            return answers.apply(call).toString();
        }
    }

    record OfCount(List<Call> calls, String word, Comparison comparison, Span span) implements Expectation {
        @Override
        public String wanted() {
            return comparison.words() + " of the " + Words.count(calls.size(), "call") + " to answer " + word;
        }

        @Override
        public boolean holds(Function<Call, Answer> answers, Ledger end) {
            return comparison.test().test(BigInteger.valueOf(count(answers)));
        }

        @Override
        public String actual(Function<Call, Answer> answers, Ledger end) {
            return Long.toString(count(answers));
        }

        private long count(Function<Call, Answer> answers) {
            return calls.stream().filter(call -> answers.apply(call).is(word)).count();
        }
    }

    record OfBalance(Account account, Balance.Part part, Comparison comparison, Span span) implements Expectation {
        @Override
        public String wanted() {
            return account + " to end with " + part.word() + " " + comparison.words();
        }

        @Override
        public boolean holds(Function<Call, Answer> answers, Ledger end) {
            return comparison.test().test(part.of(end.balance(account)));
        }

        @Override
        public String actual(Function<Call, Answer> answers, Ledger end) {
            return part.of(end.balance(account)).toString();
        }
    }

    /** The state is a {@link HoldState}'s word, or {@link #ABSENT}. */
    record OfHold(Key key, String state, Span span) implements Expectation {
        static final String ABSENT = "absent";

        @Override
        public String wanted() {
            return "the hold " + key + " to end " + state;
        }

        @Override
        public boolean holds(Function<Call, Answer> answers, Ledger end) {
            return actual(answers, end).equals(state);
        }

        @Override
        public String actual(Function<Call, Answer> answers, Ledger end) {
            KeyUse.Hold hold = end.hold(key);
            return hold == null ? ABSENT : hold.state().word();
        }
    }
}
