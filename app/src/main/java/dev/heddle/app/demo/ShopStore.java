package dev.heddle.app.demo;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The shop's data. Each method is atomic, and durable when it returns. */
final class ShopStore {
    private final Connection connection;

    enum Sale {
        SOLD,
        SOLD_BEFORE,
        SOLD_OUT
    }

    private interface Work<T> {
        T run() throws SQLException;
    }

    /** With no file the data is in memory. */
    ShopStore(@Nullable Path file) throws SQLException, IOException {
        if (file != null) {
            Files.createDirectories(requireNonNull(file.getParent()));
        }
        connection = DriverManager.getConnection(
                "jdbc:sqlite:" + (file == null ? ":memory:" : file.toUri().toASCIIString()));
        try (Statement schema = connection.createStatement()) {
            schema.executeUpdate("""
                    pragma busy_timeout = 5000;
                    pragma journal_mode = wal;
                    create table if not exists stock (sku text primary key, count integer not null);
                    create table if not exists orders (id integer primary key, ref text unique, sku text not null);
                    create table if not exists charges (id integer primary key, idempotency_key text unique, amount integer not null);
                    """);
        }
    }

    void reset(String sku, long count) throws SQLException {
        atomically(() -> change("delete from orders")
                + change("delete from charges")
                + change("delete from stock")
                + change("insert into stock values (?, ?)", sku, count));
    }

    long stock(String sku) throws SQLException {
        return number("select count from stock where sku = ?", sku);
    }

    long orders() throws SQLException {
        return number("select count(*) from orders");
    }

    long charges() throws SQLException {
        return number("select count(*) from charges");
    }

    /** Checks and takes in one statement, and knows an order that it has had before. */
    Sale checkout(String sku, @Nullable String order) throws SQLException {
        return atomically(() -> {
            if (number("select count(*) from orders where ref = ?", order) > 0) {
                return Sale.SOLD_BEFORE;
            }
            if (change("update stock set count = count - 1 where sku = ? and count > 0", sku) == 0) {
                return Sale.SOLD_OUT;
            }
            change("insert into orders (ref, sku) values (?, ?)", order, sku);
            return Sale.SOLD;
        });
    }

    /** Writes a count that the caller read earlier, whatever has happened since. */
    void recordSale(String sku, long countLeft) throws SQLException {
        atomically(() -> change("update stock set count = ? where sku = ?", countLeft, sku)
                + change("insert into orders (sku) values (?)", sku));
    }

    /** False if the key has been charged before. */
    boolean charge(@Nullable String key, long amount) throws SQLException {
        return change("insert or ignore into charges (idempotency_key, amount) values (?, ?)", key, amount) > 0;
    }

    private synchronized <T> T atomically(Work<T> work) throws SQLException {
        change("begin immediate");
        try {
            T result = work.run();
            change("commit");
            return result;
        } catch (SQLException e) {
            change("rollback");
            throw e;
        }
    }

    private synchronized int change(String sql, @Nullable Object... args) throws SQLException {
        try (PreparedStatement statement = prepared(sql, args)) {
            return statement.executeUpdate();
        }
    }

    private synchronized long number(String sql, @Nullable Object... args) throws SQLException {
        try (PreparedStatement statement = prepared(sql, args);
                ResultSet result = statement.executeQuery()) {
            return result.next() ? result.getLong(1) : 0;
        }
    }

    private PreparedStatement prepared(String sql, @Nullable Object... args) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < args.length; i++) {
            statement.setObject(i + 1, args[i]);
        }
        return statement;
    }
}
