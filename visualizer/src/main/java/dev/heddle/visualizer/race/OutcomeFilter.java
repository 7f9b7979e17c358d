package dev.heddle.visualizer.race;

import dev.heddle.book.explore.Outcome;
import dev.heddle.book.ledger.Answer;
import dev.heddle.book.scenario.Step.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** One way to narrow the list of outcomes. */
public record OutcomeFilter(String name, Predicate<Outcome> test) {
    public static final OutcomeFilter ALL = new OutcomeFilter("Any answer", _ -> true);

    /** Only answers that differ between outcomes can tell them apart. */
    static List<OutcomeFilter> of(Race race) {
        List<OutcomeFilter> filters = new ArrayList<>(List.of(ALL));
        if (!race.failures().isEmpty()) {
            filters.add(new OutcomeFilter("Breaks an expectation", race::breaks));
        }
        for (Call call : race.undecided()) {
            for (Answer answer : race.answers(call)) {
                filters.add(new OutcomeFilter(
                        (call.caller() == 0 ? "" : call.caller() + ": ") + answer.word() + " · " + Race.title(call),
                        outcome -> race.grouped()
                                ? outcome.answersAmongAlike(call).contains(answer)
                                : outcome.answer(call).equals(answer)));
            }
        }
        return filters;
    }

    @Override
    public String toString() {
        return name;
    }
}
