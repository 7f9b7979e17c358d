package dev.heddle.book.explore;

import static java.util.Objects.requireNonNull;

import dev.heddle.book.ledger.Answer;
import dev.heddle.book.scenario.BookScenario;
import dev.heddle.book.scenario.Step;
import dev.heddle.book.scenario.Step.Call;
import dev.heddle.book.scenario.Step.Turn;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The answers of the order being searched, one character for each turn. Characters are ordered as answers are, so
 * comparing two copies compares two outcomes.
 */
final class AnswerSheet {
    private static final char UNANSWERED = 0;

    private final List<Answer> answers;
    private final Map<Answer, Character> marks = new HashMap<>();
    private final char[] sheet;

    /** Turns before the first race answer alike in every order, so copies leave them out. */
    private final int firstRaced;

    /** For each turn, the id after the last turn of its step. */
    private final int[] stepEnd;

    AnswerSheet(BookScenario scenario) {
        answers = Answer.allOf(scenario.book());
        for (int i = 0; i < answers.size(); i++) {
            marks.put(answers.get(i), (char) (i + 1));
        }
        List<Turn> turns = scenario.turns();
        sheet = new char[turns.size()];
        firstRaced = (int) turns.stream().takeWhile(turn -> turn.caller() == 0).count();
        stepEnd = new int[turns.size()];
        int start = 0;
        for (Step step : scenario.steps()) {
            int end = start
                    + (step instanceof Step.Together together ? together.calls().size() : 1);
            Arrays.fill(stepEnd, start, end, end);
            start = end;
        }
    }

    void write(Call call, Answer answer) {
        sheet[call.id()] = requireNonNull(marks.get(answer));
    }

    void erase(Turn turn) {
        if (turn.id() >= firstRaced) {
            sheet[turn.id()] = UNANSWERED;
        }
    }

    /** The answers so far, just after a turn inside a race. */
    String copyThrough(Turn turn) {
        return new String(sheet, firstRaced, stepEnd[turn.id()] - firstRaced);
    }

    String copy() {
        return new String(sheet, firstRaced, copyLength());
    }

    int copyLength() {
        return sheet.length - firstRaced;
    }

    Answer read(String copy, Call call) {
        return answers.get((call.id() < firstRaced ? sheet[call.id()] : copy.charAt(call.id() - firstRaced)) - 1);
    }
}
