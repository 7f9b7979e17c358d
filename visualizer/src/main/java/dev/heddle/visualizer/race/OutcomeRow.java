package dev.heddle.visualizer.race;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.heddle.book.explore.Outcome;
import dev.heddle.book.ledger.Answer;
import dev.heddle.book.scenario.Step.Call;
import dev.heddle.tree.Branch;
import java.math.BigInteger;
import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;

/** All that a list shows of an outcome. It holds nothing of its race, so rows of two searches can be equal. */
public record OutcomeRow(
        String name,
        boolean breaks,
        BigInteger orders,
        BigInteger allOrders,
        List<Tally> tallies,
        List<Telling> answers,
        int moreAnswers,
        int timesTaken,
        int runs) {
    private static final int MAX_ANSWERS = 24;

    /** Of sets of callers that fared the same. */
    public record Tally(String words, Branch.Tone tone, String explanation) {}

    /** An answer that sets the outcome apart. Caller 0 is a step after the race. */
    public record Telling(int caller, String call, Answer answer) {}

    /** There may be a hundred thousand, so a row is made only when it is asked for. */
    public static List<OutcomeRow> of(Race race, List<Outcome> outcomes, Taken taken) {
        return new AbstractList<>() {
            @Override
            public OutcomeRow get(int index) {
                return OutcomeRow.of(race, outcomes.get(index), taken);
            }

            @Override
            public int size() {
                return outcomes.size();
            }
        };
    }

    private static OutcomeRow of(Race race, Outcome outcome, Taken taken) {
        List<Call> telling = race.telling(outcome);
        return new OutcomeRow(
                race.name(outcome),
                race.breaks(outcome),
                race.orders(outcome),
                race.allOrders(),
                race.tallies(outcome).stream()
                        .collect(groupingBy(Race::words, LinkedHashMap::new, toList()))
                        .values()
                        .stream()
                        .map(OutcomeRow::tally)
                        .toList(),
                telling.stream()
                        .limit(MAX_ANSWERS)
                        .map(call -> new Telling(call.caller(), Race.name(call), outcome.answer(call)))
                        .toList(),
                Math.max(0, telling.size() - MAX_ANSWERS),
                taken.timesOf(race, outcome),
                taken.runs());
    }

    private static Tally tally(List<Outcome.Tally> same) {
        String words = Race.words(same.getFirst());
        return new Tally(
                words + (same.size() > 1 ? " (×" + same.size() + ")" : ""),
                same.getFirst().answers().getFirst().tone(),
                same.stream()
                        .map(tally -> "\namong the callers like "
                                + Race.name(tally.calls().getFirst()))
                        .collect(joining("", words, "")));
    }
}
