package dev.heddle.book.explore;

import dev.heddle.book.ledger.BalanceOverflow;
import dev.heddle.book.ledger.Ledger;
import dev.heddle.book.scenario.BookScenario;
import dev.heddle.book.scenario.Codes;
import dev.heddle.book.scenario.Step.Turn;
import dev.heddle.source.Diagnostic;
import dev.heddle.tree.Completeness;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Searches the orders of a scenario depth first, and merges those that reach the same state.
 *
 * <p>Two orders are in the same state when every call has the same answer so far. The answers say which calls went
 * through and which spent a key, a call that went through moves the same amounts wherever it stands, and the clock
 * does not move in a race; so equal answers mean an equal ledger. States are compared by all their answers, never by a
 * hash alone.
 */
public final class Explorer {
    public static final int MAX_STATES = 500_000;

    private static final int BYTES_PER_STATE = 320;
    private static final int STATES_BETWEEN_REPORTS = 1024;

    private static final class Frame {
        final State state;
        final Ledger ledger;
        final Progress progress;
        int choice;

        Frame(State state, Ledger ledger, Progress progress) {
            this.state = state;
            this.ledger = ledger;
            this.progress = progress;
        }
    }

    private final BookScenario scenario;
    private final IntPredicate goOn;
    private final AnswerSheet sheet;
    private final long maxStates;
    private final Map<String, State> seen = new HashMap<>();
    private final Deque<Frame> stack = new ArrayDeque<>();
    private final List<State> childrenFirst = new ArrayList<>();
    private final List<Outcome> outcomes = new ArrayList<>();
    private Completeness completeness = Completeness.EXHAUSTIVE;
    private int states;
    private int nextReport = STATES_BETWEEN_REPORTS;

    private Explorer(BookScenario scenario, int maxStates, IntPredicate goOn) {
        this.scenario = scenario;
        this.goOn = goOn;
        this.sheet = new AnswerSheet(scenario);
        long affordable = Runtime.getRuntime().maxMemory() / 3 / (BYTES_PER_STATE + 2L * sheet.copyLength());
        this.maxStates = Math.min(maxStates, affordable);
    }

    public static Exploration explore(BookScenario scenario) throws RunError {
        return explore(scenario, MAX_STATES, _ -> true);
    }

    /**
     * Stops, as bounded, at the given number of states or at what a third of the heap can hold.
     *
     * @param goOn is told the number of states now and then, and stops the search by answering false
     */
    public static Exploration explore(BookScenario scenario, int maxStates, IntPredicate goOn) throws RunError {
        return new Explorer(scenario, maxStates, goOn).search();
    }

    private Exploration search() throws RunError {
        State root = enter(null, 0, Ledger.EMPTY, Progress.start(scenario));
        while (!stack.isEmpty()) {
            Frame frame = stack.element();
            if (frame.choice > 0) {
                sheet.erase(frame.progress.next().get(frame.choice - 1));
            }
            // A first choice is always taken, so every state that is kept leads to an outcome.
            if (frame.choice < frame.state.children.length && (frame.choice == 0 || mayBranch())) {
                take(frame, frame.choice++);
            } else {
                leave(stack.pop());
            }
        }
        root.waysIn = BigInteger.ONE;
        for (State state : childrenFirst.reversed()) {
            for (State child : state.children) {
                child.waysIn = child.waysIn.add(state.waysIn);
            }
        }
        return new Exploration(scenario, root, outcomes, completeness, states);
    }

    private boolean mayBranch() {
        if (completeness == Completeness.EXHAUSTIVE && states >= maxStates) {
            completeness = Completeness.BOUNDED;
        } else if (completeness == Completeness.EXHAUSTIVE && states >= nextReport) {
            nextReport = states + STATES_BETWEEN_REPORTS;
            completeness = goOn.test(states) ? completeness : Completeness.STOPPED;
        }
        return completeness == Completeness.EXHAUSTIVE;
    }

    private void take(Frame frame, int choice) throws RunError {
        Turn turn = frame.progress.next().get(choice);
        Moment moment;
        try {
            moment = Moment.of(turn, frame.ledger);
        } catch (BalanceOverflow overflow) {
            throw new RunError(Diagnostic.error(
                    Codes.OVERFLOW,
                    turn.span(),
                    String.valueOf(overflow.getMessage()),
                    "Use smaller amounts, or a smaller scale."));
        }
        if (moment instanceof Moment.Answered answered) {
            sheet.write(answered.call(), answered.answer());
        }
        String key = turn.caller() == 0 ? null : sheet.copyThrough(turn);
        State child = key == null ? null : seen.get(key);
        if (child == null) {
            child = enter(frame.state, choice, moment.after(), frame.progress.after(choice));
            if (key != null) {
                seen.put(key, child);
            }
        }
        frame.state.children[choice] = child;
    }

    private State enter(@Nullable State from, int choice, Ledger ledger, Progress progress) {
        State state = new State(states++, from, choice);
        if (progress.next().isEmpty()) {
            Outcome outcome = new Outcome(state, sheet, ledger, scenario.expectations());
            state.outcome = outcome;
            outcomes.add(outcome);
        } else {
            state.children = new State[progress.next().size()];
        }
        stack.push(new Frame(state, ledger, progress));
        return state;
    }

    private void leave(Frame frame) {
        State state = frame.state;
        if (frame.choice < state.children.length) {
            state.children = Arrays.copyOf(state.children, frame.choice);
        }
        for (int i = 0; i < state.children.length; i++) {
            BigInteger below = state.children[i].ordersBelow;
            state.ordersBelow = i == 0 ? below : state.ordersBelow.add(below);
        }
        childrenFirst.add(state);
    }
}
