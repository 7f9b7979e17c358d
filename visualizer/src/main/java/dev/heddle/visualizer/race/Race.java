package dev.heddle.visualizer.race;

import static java.util.Objects.requireNonNull;

import dev.heddle.book.explore.Breach;
import dev.heddle.book.explore.Exploration;
import dev.heddle.book.explore.Moment;
import dev.heddle.book.ledger.Account;
import dev.heddle.book.ledger.Answer;
import dev.heddle.book.scenario.BookScenario;
import dev.heddle.book.scenario.Step.Call;
import dev.heddle.history.Run;
import dev.heddle.source.Diagnostic;
import dev.heddle.source.Words;
import dev.heddle.tree.Branch;
import dev.heddle.visualizer.tree.Position;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;

/** An exploration with all that its views ask often, worked out once and off the UI thread. */
public record Race(
        Exploration exploration,
        BigInteger allOrders,
        List<Account> accounts,
        Map<Integer, SortedSet<Answer>> answersByCall,
        List<Call> undecided,
        List<Failure> failures) {

    public record Failure(Breach breach, Diagnostic diagnostic) {}

    public static Race of(Exploration exploration) {
        List<Call> calls = exploration.scenario().calls();
        Map<Integer, SortedSet<Answer>> answers = new HashMap<>();
        calls.forEach(call -> answers.put(call.id(), exploration.answersOf(call)));
        return new Race(
                exploration,
                exploration.scenario().orders(),
                exploration.scenario().accounts(),
                answers,
                calls.stream()
                        .filter(call -> requireNonNull(answers.get(call.id())).size() > 1)
                        .toList(),
                exploration.breaches().stream()
                        .map(breach -> new Failure(breach, exploration.diagnostic(breach)))
                        .toList());
    }

    /** Where the user was, or else in an order that breaks an expectation, or else at the first fork. */
    public static Position<Moment> positionOf(Run.OfRace run) {
        Exploration found = run.exploration();
        return run.chosen()
                .map(chosen -> {
                    Branch<Moment> node = found.tree();
                    for (int choice : chosen.choices()) {
                        node = choice >= 0 && choice < node.children().size()
                                ? node.children().get(choice)
                                : node;
                    }
                    return Position.through(node).at(chosen.at());
                })
                .or(() -> found.breaches().stream()
                        .findFirst()
                        .map(breach -> Position.through(found.leafOf(breach.example()))))
                .orElseGet(() -> Position.opening(found.tree()));
    }

    public BookScenario scenario() {
        return exploration.scenario();
    }

    /** What the call answers in some outcome. */
    public SortedSet<Answer> answers(Call call) {
        return requireNonNull(answersByCall.get(call.id()));
    }

    /** Such as "caller 2: refund.hold R-2". */
    public static String name(Call call) {
        String caller = call.caller() == 0 ? "" : "caller " + call.caller() + ": ";
        return caller + title(call);
    }

    static String title(Call call) {
        return call.operation().title() + " "
                + Words.printable(String.join(", ", call.operation().key().values()));
    }
}
