package dev.heddle.database;

import dev.heddle.book.Book;
import dev.heddle.book.ledger.Account;
import dev.heddle.book.ledger.Answer;
import dev.heddle.book.ledger.Balance;
import dev.heddle.book.ledger.HoldState;
import dev.heddle.book.ledger.Key;
import dev.heddle.book.ledger.Operation;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** A book as a schema of functions, which decide everything inside the database. */
record PostgresBook(Book book, String schema) implements SqlBook {

    @Override
    public String script() {
        return PostgresScript.of(book, schema);
    }

    @Override
    public void install(Connection connection) throws SQLException {
        Jdbc.run(connection, List.of(script()));
    }

    @Override
    public String removal() {
        return "drop schema if exists " + PostgresCall.name(schema) + " cascade";
    }

    @Override
    public Answer apply(Connection connection, String tenant, Operation operation) throws SQLException {
        return PostgresCall.of(schema, tenant, operation)
                .send(
                        connection,
                        row -> new Answer(
                                Answer.Result.valueOf(row.getString("result").toUpperCase(Locale.ROOT)),
                                Objects.toString(row.getString("reason"), "")));
    }

    @Override
    public Balance balance(Connection connection, String tenant, Account account) throws SQLException {
        return PostgresCall.balance(schema, tenant, account).send(connection, Jdbc::balance);
    }

    @Override
    public Balance sumOfEntries(Connection connection, String tenant, Account account) throws SQLException {
        String sql = "select sum(posted), sum(held_in), sum(held_out) from " + own("entries") + " where account = '"
                + new Ids(book.name(), tenant).account(account) + "'";
        return Jdbc.rows(connection, sql, Jdbc::balance).getFirst();
    }

    @Override
    public Optional<HoldState> status(Connection connection, String tenant, Key key) throws SQLException {
        return PostgresCall.status(schema, tenant, key).send(connection, row -> Jdbc.state(row.getString(1)));
    }

    @Override
    public void age(Connection connection, String tenant, long seconds) throws SQLException {
        Jdbc.run(
                connection,
                List.of("update " + own("holds") + " set deadline = deadline - make_interval(secs => " + seconds
                        + ") where state = 'held' and tenant = " + PostgresCall.literal(tenant)));
    }

    @Override
    public int expire(Connection connection) throws SQLException {
        return Jdbc.rows(connection, "select " + own("expire") + "()", row -> row.getInt(1))
                .getFirst();
    }

    private String own(String name) {
        return PostgresCall.name(schema) + "." + name;
    }
}
