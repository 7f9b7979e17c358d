package dev.heddle.database;

import static java.util.stream.Collectors.joining;

import dev.heddle.book.ledger.Operation;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** A move as a hold's row in MySQL keeps it, so that any client can end the hold without the book. */
record StoredMove(String from, boolean fromBounded, String to, boolean toBounded, long amount) {

    static List<StoredMove> of(Ids ids, Operation operation) {
        return operation.legs().stream()
                .map(leg -> new StoredMove(
                        ids.account(leg.from()),
                        !leg.from().kind().outside(),
                        ids.account(leg.to()),
                        !leg.to().kind().outside(),
                        leg.amount()))
                .toList();
    }

    static List<Long> amounts(List<StoredMove> moves) {
        return moves.stream().map(StoredMove::amount).toList();
    }

    static String json(List<StoredMove> moves) {
        return moves.stream()
                .map(move -> "[\"" + move.from + "\"," + move.fromBounded + ",\"" + move.to + "\"," + move.toBounded
                        + "," + move.amount + "]")
                .collect(joining(",", "[", "]"));
    }

    static List<StoredMove> read(String json) {
        return JsonMapper.shared()
                .readTree(json)
                .valueStream()
                .map(move -> new StoredMove(
                        move.path(0).asString(),
                        move.path(1).asBoolean(),
                        move.path(2).asString(),
                        move.path(3).asBoolean(),
                        move.path(4).asLong()))
                .toList();
    }
}
