package dev.heddle.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.heddle.book.ledger.Balance;
import dev.heddle.book.ledger.HoldState;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** A book's three tables, and the statements on them that need only IDs. All of a user's text is written in hex. */
record MySqlTables(String name) {
    static final String BEGIN = "begin /*T! pessimistic */";
    static final String COMMIT = "commit";
    static final String ROLLBACK = "rollback";

    /** A row of any of the tables. */
    record Row(String tenant, String id) {
        String where() {
            return " where `tenant` = " + binary(tenant) + " and `id` = " + binary(id);
        }
    }

    String accounts() {
        return "`" + name + "_accounts`";
    }

    String calls() {
        return "`" + name + "_calls`";
    }

    String entries() {
        return "`" + name + "_entries`";
    }

    static String binary(String hex) {
        return "X'" + hex + "'";
    }

    static String text(String text) {
        return "_utf8mb4 " + binary(HexFormat.of().formatHex(text.getBytes(UTF_8)));
    }

    String readHold(Row hold) {
        return "select case when `state` = 'held' and `deadline` <= utc_timestamp(6) then 'expired' else `state` end, `moves`, `posted`, `state` from "
                + calls() + hold.where();
    }

    String lockHold(Row hold) {
        return readHold(hold) + " for update";
    }

    /** {@code posted} is empty unless the hold is posted. */
    List<String> end(Row hold, List<StoredMove> moves, HoldState state, List<Long> posted) {
        List<String> statements = new ArrayList<>();
        statements.add("update " + calls() + " set `state` = '" + state.word() + "'"
                + (posted.isEmpty() ? "" : ", `posted` = '" + CanonicalText.amounts(posted) + "'") + hold.where());
        statements.addAll(write(hold, moves, posted, -1));
        return statements;
    }

    /** Posts the amounts, if any, adds {@code holding} times each move's own to what is held, and commits. */
    List<String> write(Row call, List<StoredMove> moves, List<Long> posted, int holding) {
        List<String> rows = new ArrayList<>();
        SortedMap<String, Balance> changes = new TreeMap<>();
        // The entries that end a hold follow those that made it.
        int first = holding < 0 ? 2 * moves.size() : 0;
        for (int n = 0; n < 2 * moves.size(); n++) {
            StoredMove move = moves.get(n / 2);
            BigInteger amount = BigInteger.valueOf(posted.isEmpty() ? 0 : posted.get(n / 2));
            BigInteger held = BigInteger.valueOf(holding * move.amount());
            boolean source = n % 2 == 0;
            String account = source ? move.from() : move.to();
            boolean bounded = source ? move.fromBounded() : move.toBounded();
            Balance change = source
                    ? new Balance(amount.negate(), held, BigInteger.ZERO)
                    : new Balance(amount, BigInteger.ZERO, held);
            rows.add("(" + binary(call.tenant()) + ", " + binary(call.id()) + ", " + (first + n) + ", "
                    + binary(account) + ", " + change.posted() + ", " + change.heldIn() + ", " + change.heldOut() + ", "
                    + bounded + ")");
            if (bounded) {
                changes.merge(account, change, Balance::plus);
            }
        }
        List<String> statements = new ArrayList<>();
        statements.add("insert into " + entries()
                + " (`tenant`, `call`, `n`, `account`, `posted`, `held_in`, `held_out`, `folded`) values "
                + String.join(", ", rows));
        changes.forEach((account, change) -> statements.add(change(new Row(call.tenant(), account), change)));
        statements.add(COMMIT);
        return statements;
    }

    String change(Row account, Balance change) {
        return Arrays.stream(Balance.Part.values())
                .map(part -> "`" + part.word() + "` = `" + part.word()
                        + (part.of(change).signum() < 0 ? "` - " : "` + ")
                        + number(part.of(change).abs()))
                .collect(joining(", ", "update " + accounts() + " set ", account.where()));
    }

    /** MySQL reads a literal past 63 bits as unsigned, and then lets no result of it be negative. */
    private static String number(BigInteger size) {
        return size.bitLength() < Long.SIZE ? size.toString() : "cast(" + size + " as decimal(30))";
    }
}
