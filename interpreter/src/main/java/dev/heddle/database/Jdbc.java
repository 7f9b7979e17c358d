package dev.heddle.database;

import dev.heddle.book.ledger.Balance;
import dev.heddle.book.ledger.HoldState;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The few ways in which statements are sent. */
final class Jdbc {
    private static final int MAX_ATTEMPTS = 30;
    private static final int MAX_BACKOFF_BITS = 7;
    private static final Set<String> CONFLICT_STATES = Set.of("40001", "40P01");

    /** A deadlock and a lock timeout in MySQL, and TiDB's write conflicts. */
    private static final Set<Integer> CONFLICT_CODES = Set.of(1213, 1205, 9007, 8022, 8028);

    interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    interface Attempt<T> {
        T run() throws SQLException;
    }

    private Jdbc() {}

    static void run(Connection connection, List<String> statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    static <T> List<T> rows(Connection connection, String sql, Reader<T> reader) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return rows(statement.executeQuery(sql), reader);
        }
    }

    static <T> List<T> rows(ResultSet result, Reader<T> reader) throws SQLException {
        List<T> rows = new ArrayList<>();
        while (result.next()) {
            rows.add(reader.read(result));
        }
        return rows;
    }

    /** From the first three columns: posted, held in, held out. */
    static Balance balance(ResultSet row) throws SQLException {
        return new Balance(whole(row, 1), whole(row, 3), whole(row, 2));
    }

    private static BigInteger whole(ResultSet row, int column) throws SQLException {
        BigDecimal value = row.getBigDecimal(column);
        return value == null ? BigInteger.ZERO : value.toBigIntegerExact();
    }

    static Optional<HoldState> state(@Nullable String word) {
        return Optional.ofNullable(word).map(state -> HoldState.valueOf(state.toUpperCase(Locale.ROOT)));
    }

    /** Runs a transaction again if it lost a conflict with another. */
    static <T> T retried(Attempt<T> transaction) throws SQLException {
        for (int attempt = 1; ; attempt++) {
            try {
                return transaction.run();
            } catch (SQLException e) {
                boolean conflict = CONFLICT_STATES.contains(String.valueOf(e.getSQLState()))
                        || CONFLICT_CODES.contains(e.getErrorCode());
                if (!conflict || attempt == MAX_ATTEMPTS) {
                    throw e;
                }
                long mostNanos = TimeUnit.MILLISECONDS.toNanos(1L << Math.min(attempt - 1, MAX_BACKOFF_BITS));
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(mostNanos));
            }
        }
    }
}
