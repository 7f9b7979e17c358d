package dev.heddle.book.result;

import static java.util.stream.Collectors.joining;

import dev.heddle.book.explore.Exploration;
import dev.heddle.book.explore.Moment;
import dev.heddle.book.explore.Outcome;
import dev.heddle.book.ledger.Account;
import dev.heddle.book.ledger.Balance;
import dev.heddle.book.ledger.Ledger;
import dev.heddle.book.scenario.BookScenario;
import dev.heddle.book.scenario.Step;
import dev.heddle.book.scenario.Step.Call;
import dev.heddle.source.Words;
import dev.heddle.tree.Completeness;
import java.io.PrintWriter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** Results for a terminal. */
public final class ResultText {
    private record Row(String left, String right) {}

    private final Exploration exploration;
    private final BookScenario scenario;
    private final List<Account> accounts;
    private final PrintWriter out;

    public ResultText(Exploration exploration, PrintWriter out) {
        this.exploration = exploration;
        this.scenario = exploration.scenario();
        this.accounts = scenario.accounts();
        this.out = out;
    }

    public void summary() {
        line(title() + Words.count(exploration.orders(), "order") + ", "
                + Words.count(exploration.outcomeCount(), "outcome") + ", "
                + exploration.completeness().word());
    }

    public void results(long maxOutcomes) {

        String heading = title() + Words.count(scenario.steps().size(), "step");
        if (!scenario.hasRace()) {
            line(heading);
            exploration.forEachOutcome(1, only -> result(only, ""));
            return;
        }
        String count = Words.count(exploration.outcomeCount(), "possible outcome");
        line(heading + ", "
                + (exploration.completeness() == Completeness.EXHAUSTIVE
                        ? count
                        : "at least " + count + " ("
                                + exploration.completeness().word() + ")"));
        exploration.forEachOutcome(maxOutcomes, outcome -> {
            line("outcome " + outcome.number() + ":");
            result(outcome, "  ");
        });
        BigInteger more = exploration.outcomeCount().subtract(BigInteger.valueOf(maxOutcomes));
        if (more.signum() > 0) {
            line("and " + Words.count(more, "more outcome") + "; --max-outcomes shows more");
        }
    }

    /** The calls of an order that gives the outcome, in the sequence in which they happen. */
    public void order(Outcome outcome) {
        List<Row> rows = new ArrayList<>();
        for (Moment moment : exploration.replay(outcome)) {
            String number = number(rows.size());
            switch (moment) {
                case Moment.Start _ -> {}
                case Moment.Waited waited -> rows.add(pass(number, waited));
                case Moment.Answered answered -> rows.add(call(number, answered.call(), outcome));
            }
        }
        table("  ", rows);
    }

    private String title() {
        String name = scenario.name().isEmpty() ? "" : " (" + scenario.name() + ")";
        return Words.printable(scenario.bookSource().fileName() + name) + ": ";
    }

    private void result(Outcome outcome, String indent) {
        List<Moment> moments = exploration.replay(outcome);
        Iterator<Moment.Waited> waits = moments.stream()
                .filter(Moment.Waited.class::isInstance)
                .map(Moment.Waited.class::cast)
                .iterator();
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < scenario.steps().size(); i++) {
            switch (scenario.steps().get(i)) {
                case Call call -> rows.add(call(number(i), call, outcome));
                case Step.Pass _ -> rows.add(pass(number(i), waits.next()));
                case Step.Together together -> {
                    rows.add(new Row(number(i) + "together", ""));
                    together.calls().forEach(call -> rows.add(call(" ".repeat(7), call, outcome)));
                }
            }
        }
        table(indent, rows);
        Ledger end = moments.getLast().after();
        section(indent, "accounts:", accounts.stream().map(account -> balance(account, end.balance(account))));
        section(
                indent,
                "holds:",
                end.holds().stream()
                        .map(hold -> new Row(
                                hold.first().key().toString(), hold.state().word())));
    }

    private static String number(int index) {
        String number = Integer.toString(index + 1);
        return " ".repeat(Math.max(0, 3 - number.length())) + number + "  ";
    }

    private static Row call(String prefix, Call call, Outcome outcome) {
        String caller = call.caller() == 0 ? "" : "caller " + call.caller() + ": ";
        return new Row(prefix + caller + call.operation(), outcome.answer(call).toString());
    }

    private static Row pass(String prefix, Moment.Waited waited) {
        return new Row(
                prefix + "pass " + waited.pass().written(),
                waited.expired().stream().map(key -> key + " expired").collect(joining(", ")));
    }

    private static Row balance(Account account, Balance balance) {
        return new Row(
                account.toString(),
                "posted " + balance.posted() + ", held out " + balance.heldOut() + ", held in " + balance.heldIn());
    }

    private void section(String indent, String heading, Stream<Row> content) {
        List<Row> rows = content.toList();
        if (!rows.isEmpty()) {
            line(indent + heading);
            table(indent + "  ", rows);
        }
    }

    private void table(String indent, List<Row> rows) {
        int width = rows.stream().mapToInt(row -> Words.width(row.left())).max().orElse(0);
        for (Row row : rows) {
            line(indent + (row.right().isEmpty() ? row.left() : Words.padded(row.left(), width + 2) + row.right()));
        }
    }

    private void line(String text) {
        out.print(text);
        out.print('\n');
    }
}
