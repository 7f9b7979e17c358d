package dev.heddle.database;

import dev.heddle.book.ledger.Account;
import dev.heddle.book.ledger.Answer;
import dev.heddle.book.ledger.Balance;
import dev.heddle.book.ledger.HoldState;
import dev.heddle.book.ledger.Key;
import dev.heddle.book.ledger.Operation;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** A book as it is installed, under some name, in one kind of SQL database. Connections are in auto-commit mode. */
interface SqlBook {
    /** How many holds one call of {@link #expire} releases at most. */
    int MAX_EXPIRED = 1000;

    String script();

    void install(Connection connection) throws SQLException;

    /** The statement that removes all that {@link #install} made. */
    String removal();

    Answer apply(Connection connection, String tenant, Operation operation) throws SQLException;

    Balance balance(Connection connection, String tenant, Account account) throws SQLException;

    Balance sumOfEntries(Connection connection, String tenant, Account account) throws SQLException;

    Optional<HoldState> status(Connection connection, String tenant, Key key) throws SQLException;

    /** Moves the tenant's deadlines back, which is how time passes without waiting. */
    void age(Connection connection, String tenant, long seconds) throws SQLException;

    /** Releases overdue holds of all tenants, and says how many. */
    int expire(Connection connection) throws SQLException;
}
