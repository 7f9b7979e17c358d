package dev.heddle.book.explore;

import dev.heddle.book.ledger.Answer;
import dev.heddle.book.ledger.Ledger;
import dev.heddle.book.scenario.Expectation;
import dev.heddle.book.scenario.Step.Call;
import java.math.BigInteger;
import java.util.List;

/** One distinct result of a scenario. */
public final class Outcome {
    final State leaf;
    final String answers;
    int number;

    private final AnswerSheet sheet;
    private final List<Expectation> broken;

    Outcome(State leaf, AnswerSheet sheet, Ledger end, List<Expectation> expectations) {
        String copy = sheet.copy();
        this.leaf = leaf;
        this.sheet = sheet;
        this.answers = copy;
        this.broken = expectations.stream()
                .filter(expectation -> !expectation.holds(call -> sheet.read(copy, call), end))
                .toList();
    }

    /** From 1, in the order of the results' JSON text. */
    public int number() {
        return number;
    }

    public String name() {
        return "Outcome " + number;
    }

    public BigInteger orders() {
        return leaf.waysIn;
    }

    public Answer answer(Call call) {
        return sheet.read(answers, call);
    }

    /** The expectations that do not hold in it. */
    public List<Expectation> broken() {
        return broken;
    }
}
