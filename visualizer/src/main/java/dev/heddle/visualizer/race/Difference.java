package dev.heddle.visualizer.race;

import dev.heddle.book.explore.Outcome;
import dev.heddle.book.ledger.Account;
import dev.heddle.book.ledger.Answer;
import dev.heddle.book.ledger.Balance;
import dev.heddle.book.ledger.KeyUse;
import dev.heddle.book.ledger.Ledger;
import dev.heddle.book.scenario.Step.Call;
import dev.heddle.tree.Branch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thing in which two outcomes differ. The tones are there for answers. */
public record Difference(
        String what, String first, String second, Branch.@Nullable Tone firstTone, Branch.@Nullable Tone secondTone) {
    public static List<Difference> between(Race race, Outcome first, Outcome second) {
        List<Difference> all = new ArrayList<>();
        for (Call call : race.undecided()) {
            Answer a = first.answer(call);
            Answer b = second.answer(call);
            all.add(new Difference(Race.name(call), a.word(), b.word(), a.tone(), b.tone()));
        }
        List<Ledger> ends = Stream.of(first, second)
                .map(outcome -> race.exploration().replay(outcome).getLast().after())
                .toList();
        for (Account account : race.accounts()) {
            for (Balance.Part part : Balance.Part.values()) {
                String what = account + " " + part.word().replace('_', ' ');
                all.add(of(what, ends, end -> account.kind().unit().format(part.of(end.balance(account)))));
            }
        }
        ends.stream()
                .flatMap(end -> end.holds().stream())
                .map(hold -> hold.first().key())
                .distinct()
                .sorted()
                .forEach(key -> all.add(of("hold " + key, ends, end -> {
                    KeyUse.Hold hold = end.hold(key);
                    return hold == null ? "none" : hold.state().word();
                })));
        return all.stream()
                .filter(difference -> !difference.first.equals(difference.second))
                .toList();
    }

    private static Difference of(String what, List<Ledger> ends, Function<Ledger, String> value) {
        return new Difference(what, value.apply(ends.get(0)), value.apply(ends.get(1)), null, null);
    }
}
