package dev.heddle.book.explore;

import dev.heddle.book.ledger.Answer;
import dev.heddle.book.scenario.BookScenario;
import dev.heddle.book.scenario.Codes;
import dev.heddle.book.scenario.Expectation;
import dev.heddle.book.scenario.Step.Call;
import dev.heddle.source.Diagnostic;
import dev.heddle.source.Words;
import dev.heddle.tree.Branch;
import dev.heddle.tree.Completeness;
import dev.heddle.tree.Standing;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a search found. Unless it is exhaustive, every count covers only the orders that it reached. */
public final class Exploration {
    private final BookScenario scenario;
    private final State root;
    private final List<Outcome> outcomes;
    private final Completeness completeness;
    private final int states;
    private final Branch<Moment> tree;

    Exploration(BookScenario scenario, State root, List<Outcome> found, Completeness completeness, int states) {
        this.scenario = scenario;
        this.root = root;
        this.completeness = completeness;
        this.states = states;
        // A result's JSON starts with its answers, and they decide the rest of it.
        this.outcomes = found.stream()
                .sorted(Comparator.comparing(outcome -> outcome.answers))
                .toList();
        for (int i = 0; i < outcomes.size(); i++) {
            outcomes.get(i).number = i + 1;
            for (State state = outcomes.get(i).leaf; state != null && !state.representative; state = state.discoverer) {
                state.representative = true;
            }
        }
        root.outcomesBelow = outcomes.size();
        this.tree = new BookBranch(null, root, Progress.start(scenario), new Moment.Start());
    }

    public BookScenario scenario() {
        return scenario;
    }

    public BigInteger orders() {
        return root.ordersBelow;
    }

    public List<Outcome> outcomes() {
        return outcomes;
    }

    public BigInteger outcomeCount() {
        return BigInteger.valueOf(outcomes.size());
    }

    public Standing standing() {
        return breaches().stream()
                .findFirst()
                .map(breach -> new Standing(
                        "failed",
                        Branch.Tone.REFUSED,
                        Words.sentence(diagnostic(breach).message())))
                .orElseGet(() -> completeness != Completeness.EXHAUSTIVE
                        ? new Standing(
                                completeness.word(),
                                Branch.Tone.FLAGGED,
                                "Not every order was tried, so the others may break an expectation.")
                        : new Standing(
                                "passed",
                                Branch.Tone.DONE,
                                scenario.expectations().isEmpty()
                                        ? "Every order is accounted for. The scenario has no expectations."
                                        : "Every expectation holds in every order."));
    }

    public Completeness completeness() {
        return completeness;
    }

    public int states() {
        return states;
    }

    public Branch<Moment> tree() {
        return tree;
    }

    /** The end of the order that stands for an outcome. */
    public Branch<Moment> leafOf(Outcome outcome) {
        Branch<Moment> node = tree;
        for (int choice : outcome.leaf.choicesFromRoot()) {
            node = node.children().get(choice);
        }
        return node;
    }

    /** The outcome at a leaf of {@link #tree}. */
    public @Nullable Outcome outcomeAt(Branch<Moment> leaf) {
        return leaf instanceof BookBranch branch ? branch.outcome() : null;
    }

    /** Plays the order that stands for an outcome. Unlike {@link #leafOf}, it leaves nothing in memory. */
    public List<Moment> replay(Outcome outcome) {
        List<Moment> moments = new ArrayList<>(List.of(tree.state()));
        Progress progress = Progress.start(scenario);
        for (int choice : outcome.leaf.choicesFromRoot()) {
            moments.add(Moment.of(progress.next().get(choice), moments.getLast().after()));
            progress = progress.after(choice);
        }
        return moments;
    }

    /** In the order in which the expectations are written. */
    public List<Breach> breaches() {
        IdentityHashMap<Expectation, Breach> breaches = new IdentityHashMap<>();
        for (Outcome outcome : outcomes) {
            for (Expectation broken : outcome.broken()) {
                breaches.merge(
                        broken,
                        new Breach(broken, outcome.orders(), outcome),
                        (first, more) -> new Breach(broken, first.orders().add(more.orders()), first.example()));
            }
        }
        return scenario.expectations().stream()
                .flatMap(expectation -> Stream.ofNullable(breaches.get(expectation)))
                .toList();
    }

    public Diagnostic diagnostic(Breach breach) {
        Outcome example = breach.example();
        String actual = breach.expectation()
                .actual(example::answer, replay(example).getLast().after());
        String share = scenario.hasRace() ? " in " + breach.orders() + " of " + Words.count(orders(), "order") : "";
        return Diagnostic.error(
                Codes.EXPECTATION_BROKEN,
                breach.expectation().span(),
                "expected " + breach.expectation().wanted() + ", which fails" + share,
                (scenario.hasRace() ? "In outcome " + example.number() + " the result is `" : "The result is `")
                        + actual + "`.");
    }

    /** The answers that a call gives in some outcome, in order. */
    public SortedSet<Answer> answersOf(Call call) {
        SortedSet<Answer> answers = new TreeSet<>();
        Answer last = null;
        for (Outcome outcome : outcomes) {
            Answer answer = outcome.answer(call);
            if (!answer.equals(last)) {
                answers.add(answer);
                last = answer;
            }
        }
        return answers;
    }
}
