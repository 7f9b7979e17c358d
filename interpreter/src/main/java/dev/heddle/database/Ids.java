package dev.heddle.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.heddle.book.AccountKind;
import dev.heddle.book.Transfer;
import dev.heddle.book.Unit;
import dev.heddle.book.ledger.Account;
import dev.heddle.book.ledger.Key;
import dev.heddle.book.ledger.Op;
import dev.heddle.book.ledger.Operation;
import dev.heddle.source.Digest;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** The IDs of one tenant's accounts and calls, as 32 hex digits. Installed books store them, so they never change. */
record Ids(String book, String tenant) {
    static final String NONE = "0".repeat(32);
    private static final String ALL_ONES = "f".repeat(32);

    String account(Account account) {
        return id(
                Stream.concat(Stream.of("account", book, tenant, account.kind().name()), account.args().stream()));
    }

    String transfer(Op op, Key key, int position) {
        return id(Stream.of(
                        List.of("transfer", book, tenant, key.transfer().name(), op.word()),
                        key.values(),
                        List.of(Integer.toString(position)))
                .flatMap(List::stream));
    }

    /** Of the {@code do} or the {@code hold} that has the key. */
    String call(Key key) {
        return transfer(key.transfer().pending() ? Op.HOLD : Op.DO, key, 0);
    }

    String sink(Unit unit) {
        return id("sink", book, tenant, unit.name());
    }

    String kind(AccountKind kind) {
        return id("kind", book, tenant, kind.name());
    }

    String ofTenant() {
        return id("tenant", book, tenant);
    }

    String content(Operation operation, String text) {
        Transfer transfer = operation.transfer();
        return id("content", book, tenant, transfer.name(), operation.op().word(), definition(transfer), text);
    }

    static String definition(Transfer transfer) {
        return id(Stream.concat(Stream.of("definition"), CanonicalText.definition(transfer).stream()));
    }

    static long ledger(Unit unit) {
        return leading(4, "ledger", unit.name(), Integer.toString(unit.scale()));
    }

    /** {@code sort} is {@code account}, {@code transfer} or {@code sink}. */
    int code(String sort, String name) {
        return (int) leading(2, "code", book, sort, name);
    }

    static String id(String... parts) {
        return id(Stream.of(parts));
    }

    private static String id(Stream<String> parts) {
        String id = hash(parts).substring(0, NONE.length());
        return id.equals(NONE) ? NONE.substring(1) + "1" : id.equals(ALL_ONES) ? ALL_ONES.substring(1) + "e" : id;
    }

    private static long leading(int bytes, String... parts) {
        return Math.max(1, HexFormat.fromHexDigitsToLong(hash(Stream.of(parts)), 0, 2 * bytes));
    }

    private static String hash(Stream<String> parts) {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        Stream.concat(Stream.of("chobo/1"), parts).forEach(part -> {
            byte[] bytes = part.getBytes(UTF_8);
            all.writeBytes(
                    ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
            all.writeBytes(bytes);
        });
        return Digest.sha256(all.toByteArray());
    }
}
