package dev.heddle.scenario.explore;

import dev.heddle.scenario.Resource;
import dev.heddle.scenario.run.StepResult;
import dev.heddle.tree.Branch;
import dev.heddle.tree.Completeness;
import dev.heddle.tree.Standing;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The orders of a scenario that were tried, and how they ended. */
public final class ExploredScenario {
    private final Resource.Scenario scenario;
    private final boolean simulated;
    private final Completeness completeness;
    private final String why;
    private final BigInteger orders;
    private final List<OrderOutcome> outcomes;
    private final OrderBranch root;

    /** {@code why} says what kept it from trying every order, if anything did. */
    ExploredScenario(
            Resource.Scenario scenario,
            boolean simulated,
            Move opening,
            Fork start,
            Completeness completeness,
            String why) {
        this.scenario = scenario;
        this.simulated = simulated;
        this.completeness = completeness;
        this.why = why;
        this.outcomes = Tally.of(opening, start);
        this.orders = start.orders;
        this.root = new OrderBranch(null, opening, start, 0, outcomes);
    }

    public Resource.Scenario scenario() {
        return scenario;
    }

    /** "simulated" or "live". */
    public String mode() {
        return simulated ? "simulated" : "live";
    }

    public Completeness completeness() {
        return completeness;
    }

    public boolean isComplete() {
        return completeness == Completeness.EXHAUSTIVE;
    }

    /** Empty if it is complete. */
    public String why() {
        return why;
    }

    public BigInteger orders() {
        return orders;
    }

    public BigInteger failing() {
        return outcomes.stream()
                .filter(OrderOutcome::failed)
                .map(OrderOutcome::orders)
                .reduce(BigInteger.ZERO, BigInteger::add);
    }

    /** Failing ones first. There are none if no order was finished. */
    public List<OrderOutcome> outcomes() {
        return outcomes;
    }

    /** A failing order with the fewest switches. */
    public Optional<Order> shortest() {
        return outcomes.stream().filter(OrderOutcome::failed).findFirst().map(OrderOutcome::simplest);
    }

    public OrderBranch root() {
        return root;
    }

    public Standing standing() {
        return shortest().isPresent()
                ? new Standing("failed", Branch.Tone.REFUSED, "At least one order fails.")
                : isComplete()
                        ? new Standing("passed", Branch.Tone.DONE, "Every order passes.")
                        : new Standing("inconclusive", Branch.Tone.FLAGGED, "No order failed, but not all were tried.");
    }

    /** The ids of the steps that do not end the same way in every outcome. */
    public Set<String> undecidedSteps() {
        Map<StepResult, Long> seen = outcomes.stream()
                .flatMap(outcome -> outcome.simplest().results().stream())
                .collect(Collectors.groupingBy(result -> result, Collectors.counting()));
        return seen.entrySet().stream()
                .filter(entry -> entry.getValue() < outcomes.size())
                .map(entry -> entry.getKey().id())
                .collect(Collectors.toSet());
    }
}
