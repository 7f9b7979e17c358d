package dev.heddle.book.explore;

import dev.heddle.book.ledger.Ledger;
import dev.heddle.book.scenario.BookScenario;
import dev.heddle.book.scenario.Step.Turn;
import java.util.ArrayList;
import java.util.List;

/**
 * The steps before the first race, which go alike in every order.
 *
 * @param moments one for each step
 */
record Opening(List<Moment> moments, Ledger ledger) {
    static Opening of(BookScenario scenario) throws RunError {
        List<Moment> moments = new ArrayList<>();
        Ledger ledger = Ledger.EMPTY;
        while (moments.size() < scenario.steps().size() && scenario.steps().get(moments.size()) instanceof Turn turn) {
            moments.add(Moment.taken(turn, ledger));
            ledger = moments.getLast().after();
        }
        return new Opening(moments, ledger);
    }
}
