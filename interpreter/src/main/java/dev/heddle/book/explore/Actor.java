package dev.heddle.book.explore;

import dev.heddle.book.ledger.Key;
import dev.heddle.book.ledger.Ledger;
import dev.heddle.book.scenario.Step;
import dev.heddle.book.scenario.Step.Call;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One caller of a race, one call outside a race, or the clock of one hold. It makes its moves in their order. */
record Actor(List<Move> moves) {
    /**
     * @param stage the index of its step
     * @param call null where a {@code pass} may expire the key's hold
     */
    record Move(int stage, Key key, @Nullable Call call, long clock) {
        boolean starts() {
            return call != null && call.operation().op().starts();
        }
    }

    List<Call> calls() {
        return moves.stream().flatMap(move -> Stream.ofNullable(move.call())).toList();
    }

    /** All of its calls are in one step. Empty for the clock of a hold. */
    OptionalInt callingStage() {
        return moves.stream()
                .filter(move -> move.call() != null)
                .mapToInt(Move::stage)
                .findFirst();
    }

    List<Key> keys() {
        return moves.stream().map(Move::key).distinct().toList();
    }

    /** Those from a step on: the ones with calls first, in the order in which they are written. */
    static List<Actor> allOf(List<Step> steps, int from, Ledger start) {
        List<List<Move>> actors = new ArrayList<>();
        Map<Integer, Long> passes = new LinkedHashMap<>();
        long clock = start.clockSeconds();
        for (int stage = from; stage < steps.size(); stage++) {
            Step step = steps.get(stage);
            if (step instanceof Step.Pass pass) {
                clock = Math.addExact(clock, pass.seconds());
                passes.put(stage, clock);
                continue;
            }
            for (List<Call> calls :
                    step instanceof Step.Together race ? race.callers() : List.of(List.of((Call) step))) {
                List<Move> moves = new ArrayList<>();
                for (Call call : calls) {
                    moves.add(new Move(stage, call.operation().key(), call, clock));
                }
                actors.add(moves);
            }
        }
        if (!passes.isEmpty()) {
            addExpiries(actors, passes, start);
        }
        return actors.stream()
                .filter(moves -> !moves.isEmpty())
                .map(moves -> new Actor(moves.stream()
                        .sorted(Comparator.comparingInt(Move::stage))
                        .toList()))
                .toList();
    }

    /** A hold that only one actor knows of expires as that actor's move, so that a {@code pass} tells no callers apart. */
    private static void addExpiries(List<List<Move>> actors, Map<Integer, Long> passes, Ledger start) {
        Map<Key, Set<Integer>> users = new LinkedHashMap<>();
        for (int i = 0; i < actors.size(); i++) {
            for (Move move : actors.get(i)) {
                users.computeIfAbsent(move.key(), _ -> new HashSet<>()).add(i);
            }
        }
        start.holds().forEach(hold -> users.putIfAbsent(hold.first().key(), Set.of()));
        users.forEach((key, own) -> {
            if (key.transfer().expirySeconds().isPresent()) {
                if (own.size() != 1) {
                    actors.add(new ArrayList<>());
                }
                List<Move> owner = own.size() == 1 ? actors.get(own.iterator().next()) : actors.getLast();
                passes.forEach((stage, clock) -> owner.add(new Move(stage, key, null, clock)));
            }
        });
    }
}
