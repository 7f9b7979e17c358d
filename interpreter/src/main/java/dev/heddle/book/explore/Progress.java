package dev.heddle.book.explore;

import dev.heddle.book.scenario.BookScenario;
import dev.heddle.book.scenario.Step;
import dev.heddle.book.scenario.Step.Call;
import dev.heddle.book.scenario.Step.Together;
import dev.heddle.book.scenario.Step.Turn;
import java.util.ArrayList;
import java.util.List;

/** How far an order has come, and so who can go next. */
final class Progress {
    private final List<Step> steps;
    private final int step;
    private final List<Turn> next;

    private Progress(List<Step> steps, int step, List<Turn> next) {
        this.steps = steps;
        this.step = step;
        this.next = next;
    }

    static Progress start(BookScenario scenario) {
        return from(scenario.steps(), 0);
    }

    private static Progress from(List<Step> steps, int first) {
        for (int step = first; step < steps.size(); step++) {
            List<Turn> next = switch (steps.get(step)) {
                case Turn turn -> List.of(turn);
                case Together together ->
                    together.callers().stream()
                            .filter(caller -> !caller.isEmpty())
                            .<Turn>map(List::getFirst)
                            .toList();
            };
            if (!next.isEmpty()) {
                return new Progress(steps, step, next);
            }
        }
        return new Progress(steps, steps.size(), List.of());
    }

    /** In the order of their callers; empty at the end. */
    List<Turn> next() {
        return next;
    }

    /** How many turns of this step are left to whoever makes a choice. */
    int left(int choice) {
        Turn turn = next.get(choice);
        return steps.get(step) instanceof Together together
                ? together.callers().get(turn.caller() - 1).getLast().id() - turn.id() + 1
                : 1;
    }

    Progress after(int choice) {
        Turn taken = next.get(choice);
        if (steps.get(step) instanceof Together together) {
            List<Call> own = together.callers().get(taken.caller() - 1);
            int following = taken.id() - own.getFirst().id() + 1;
            List<Turn> remaining = new ArrayList<>(next);
            if (following < own.size()) {
                remaining.set(choice, own.get(following));
            } else {
                remaining.remove(choice);
            }
            if (!remaining.isEmpty()) {
                return new Progress(steps, step, remaining);
            }
        }
        return from(steps, step + 1);
    }
}
