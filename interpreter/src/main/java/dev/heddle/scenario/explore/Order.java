package dev.heddle.scenario.explore;

import dev.heddle.journal.Verdict;
import dev.heddle.scenario.run.StepResult;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One way through a scenario. Its first and last moves are the shared steps. */
public record Order(List<Move> moves, Verdict verdict, String reason, List<StepResult> results) {
    /** As {@code --replay} takes it. */
    public List<Integer> branches() {
        return moves.stream().filter(move -> !move.isShared()).map(Move::branch).toList();
    }

    public String replay() {
        return branches().stream().map(String::valueOf).collect(Collectors.joining(","));
    }

    public int switches() {
        List<Integer> branches = branches();
        return (int) IntStream.range(1, branches.size())
                .filter(i -> !branches.get(i).equals(branches.get(i - 1)))
                .count();
    }

    /** Its verdict. */
    public String word() {
        return verdict.name().toLowerCase(Locale.ROOT);
    }

    public boolean failed() {
        return verdict != Verdict.PASSED;
    }
}
