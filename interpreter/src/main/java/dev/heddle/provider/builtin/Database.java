package dev.heddle.provider.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.heddle.database.Drivers;
import dev.heddle.provider.Call;
import dev.heddle.provider.Instance;
import dev.heddle.provider.Observation;
import dev.heddle.source.Words;
import dev.heddle.time.Timekeeper;
import dev.heddle.value.BadArgument;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The connections of one {@code sql} instance. */
final class Database implements Instance {
    private static final int MAX_ROWS = 100_000;

    /** In PostgreSQL: what must be passed over whole, a numbered parameter, or the operator that JDBC would mistake. */
    private static final Pattern POSTGRES_TOKEN = Pattern.compile(
            "'[^']*+'|\"[^\"]*+\"|--[^\\n]*+|/\\*.*?\\*/|(\\$(?:[A-Za-z_]\\w*+)?\\$).*?\\1|\\$([0-9]{1,5})|\\?",
            Pattern.DOTALL);

    /** What must be passed over whole in looking for statements. */
    private static final Pattern QUOTED_OR_COMMENT =
            Pattern.compile("'[^']*+'|\"[^\"]*+\"|--[^\\n]*+|/\\*.*?\\*/", Pattern.DOTALL);

    private static final int HAS_ROWS = -1;
    private static final Duration TRUSTED_WHILE_IDLE = Duration.ofSeconds(1);
    private static final Pattern BEGINS =
            Pattern.compile("(?i)(^|;)\\s*+(begin|start\\s++transaction|set\\s++autocommit)\\b");
    private static final Pattern ENDS =
            Pattern.compile("(?i)(^|;)\\s*+(commit|rollback|end|abort)(\\s++(work|transaction))?[\\s;]*+$");

    private interface Work {
        /** {@code changed} is the number of rows changed, or {@link #HAS_ROWS}. */
        Observation on(Statement statement, int changed) throws SQLException, StepFailure;
    }

    private final Dsn dsn;

    /** Last in, first out, so that a transaction spread over steps stays on its connection. */
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();

    /** A database in memory lives in its one connection. */
    private final Semaphore connections;

    /** Each branch keeps its own, so that {@code begin} and {@code commit} are ordinary steps. */
    private final Map<Object, Deque<Connection>> ofBranches = new ConcurrentHashMap<>();

    private volatile boolean closed;

    /** When each connection was last used. One that is in a transaction has no entry, since no other can stand in for it. */
    private final Map<Connection, Instant> replaceable = new ConcurrentHashMap<>();

    private final Timekeeper time;

    Database(Dsn dsn, Timekeeper time) {
        this.time = time;
        this.dsn = dsn;
        this.connections = new Semaphore(dsn.isInMemory() ? 1 : Integer.MAX_VALUE);
    }

    Observation ping(Call call) throws StepFailure {
        return run(call, "select 1", List.of(), false, (_, _) -> Observation.of(Values.of(true), "ok"));
    }

    Observation query(Call call) throws StepFailure {
        return run(
                call,
                call.args().text("sql"),
                call.args().list("args"),
                false,
                (statement, changed) ->
                        changed == HAS_ROWS ? rows(statement.getResultSet()) : Observation.of(Values.list()));
    }

    Observation exec(Call call) throws StepFailure {
        return run(call, call.args().text("sql"), call.args().list("args"), true, (statement, changed) -> {
            // With `returning`, the driver gives the rows in place of their number.
            int count =
                    changed == HAS_ROWS ? rows(statement.getResultSet()).value().size() : changed;
            ObjectNode value = Values.object().set("rowsAffected", Values.of(count));
            if (!dsn.driver().equals("postgres")) {
                String lastId =
                        dsn.driver().equals("sqlite") ? "select last_insert_rowid()" : "select last_insert_id()";
                try (Statement ask = statement.getConnection().createStatement();
                        ResultSet id = ask.executeQuery(lastId)) {
                    value.set("lastInsertId", Values.of(id.next() ? id.getLong(1) : 0));
                }
            }
            return Observation.of(
                    value,
                    value.properties().stream()
                            .map(fact -> fact.getKey() + "=" + Values.text(fact.getValue()))
                            .collect(joining(" ")));
        });
    }

    private Observation run(Call call, String sql, List<JsonNode> args, boolean changes, Work work) throws StepFailure {
        List<JsonNode> bound = new ArrayList<>();
        String text = args.isEmpty() ? sql : withQuestionMarks(sql, args, bound);
        Deque<Connection> pool = poolOf(call.branch());
        return call.blocking(() -> {
            Connection connection = null;
            boolean inTransaction = false;
            connections.acquire();
            try {
                connection = take(pool);
                String bare = QUOTED_OR_COMMENT.matcher(sql).replaceAll(" ");
                inTransaction = (replaceable.remove(connection) == null
                                || BEGINS.matcher(bare).find())
                        && !ENDS.matcher(bare).find();
                try (Statement statement =
                                args.isEmpty() ? connection.createStatement() : connection.prepareStatement(text);
                        var _ = call.cancellation().onCancel(() -> cancel(statement))) {
                    return work.on(statement, execute(statement, text, bound, changes));
                }
            } catch (SQLException e) {
                throw new StepFailure(String.valueOf(e.getMessage()).strip());
            } finally {
                if (connection != null && !inTransaction) {
                    replaceable.put(connection, time.now());
                }
                release(connection, pool);
                connections.release();
            }
        });
    }

    /** A server that was restarted meanwhile has closed the idle ones, which is no fault of this step. */
    private Connection take(Deque<Connection> pool) throws SQLException {
        for (Connection connection = pool.poll(); connection != null; connection = pool.poll()) {
            Instant used = replaceable.get(connection);
            if (used == null || used.plus(TRUSTED_WHILE_IDLE).isAfter(time.now()) || connection.isValid(0)) {
                return connection;
            }
            replaceable.remove(connection);
            connection.close();
        }
        return connect();
    }

    private Connection connect() throws SQLException {
        Connection connection = Drivers.connect(dsn.url(), dsn.properties());
        replaceable.put(connection, time.now());
        return connection;
    }

    private int execute(Statement statement, String sql, List<JsonNode> args, boolean changes)
            throws SQLException, BadArgument {
        boolean sqlite = dsn.driver().equals("sqlite");
        if (sqlite && changes && args.isEmpty()) {
            return statement.executeUpdate(sql);
        }
        // Any other way, SQLite would run the first of several statements and silently drop the rest.
        if (sqlite && QUOTED_OR_COMMENT.matcher(sql).replaceAll(" ").matches("(?s).*;\\s*[^\\s;].*")) {
            throw new BadArgument("in SQLite, only an `exec` without `args` can have several statements");
        }
        if (!(statement instanceof PreparedStatement prepared) || args.isEmpty()) {
            return statement.execute(sql) ? HAS_ROWS : Math.max(0, statement.getUpdateCount());
        }
        if (sqlite && prepared.getParameterMetaData().getParameterCount() != args.size()) {
            throw new BadArgument("the statement has "
                    + Words.count(prepared.getParameterMetaData().getParameterCount(), "parameter")
                    + ", but `args` has " + args.size());
        }
        for (int i = 0; i < args.size(); i++) {
            JsonNode arg = args.get(i);
            prepared.setObject(
                    i + 1,
                    arg.isNull()
                            ? null
                            : arg.isNumber()
                                    ? arg.numberValue()
                                    : arg.isBoolean() ? Boolean.valueOf(arg.asBoolean()) : Values.text(arg));
        }
        return prepared.execute() ? HAS_ROWS : Math.max(0, prepared.getUpdateCount());
    }

    private String withQuestionMarks(String sql, List<JsonNode> args, List<JsonNode> bound) throws BadArgument {
        if (!dsn.driver().equals("postgres")) {
            bound.addAll(args);
            return sql;
        }
        StringBuilder text = new StringBuilder();
        Matcher token = POSTGRES_TOKEN.matcher(sql);
        while (token.find()) {
            String replacement = token.group().equals("?") ? "??" : token.group();
            if (token.group(2) != null) {
                int number = Integer.parseInt(token.group(2));
                if (number < 1 || number > args.size()) {
                    throw new BadArgument(
                            "the statement uses $" + number + ", but `args` has " + Words.count(args.size(), "value"));
                }
                bound.add(args.get(number - 1));
                replacement = "?";
            }
            token.appendReplacement(text, Matcher.quoteReplacement(replacement));
        }
        if (bound.isEmpty()) {
            throw new BadArgument("`args` is given, but the statement has no $1");
        }
        return token.appendTail(text).toString();
    }

    private static Observation rows(ResultSet result) throws SQLException, StepFailure {
        List<String> columns = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            columns.add(result.getMetaData().getColumnLabel(i));
        }
        ArrayNode rows = Values.list();
        StringBuilder output = new StringBuilder(String.join("\t", columns)).append('\n');
        while (result.next()) {
            if (rows.size() == MAX_ROWS) {
                throw new StepFailure("the query gives more than the limit of " + MAX_ROWS + " rows");
            }
            ObjectNode row = Values.object();
            for (int i = 0; i < columns.size(); i++) {
                JsonNode cell = cell(result, i + 1);
                row.set(columns.get(i), cell);
                output.append(Values.text(cell)).append(i == columns.size() - 1 ? '\n' : '\t');
            }
            rows.add(row);
        }
        return Observation.of(rows, output.toString());
    }

    private static JsonNode cell(ResultSet result, int column) throws SQLException {
        return switch (result.getObject(column)) {
            case null -> Values.NULL;
            case Boolean truth -> Values.of(truth);
            case Number number -> requireNonNullElse(Values.num(Values.of(plain(number))), Values.NULL);
            case byte[] bytes -> Values.of(new String(bytes, UTF_8));
            default -> Values.of(result.getString(column));
        };
    }

    private static String plain(Number number) {
        return number instanceof BigDecimal decimal
                ? decimal.stripTrailingZeros().toPlainString()
                : number.toString();
    }

    /** On a thread of its own, since asking a stalled server to cancel can stall too. */
    private static void cancel(Statement statement) {
        Thread.ofPlatform().daemon().start(() -> {
            try {
                statement.cancel();
            } catch (SQLException e) {
                // The statement has ended by itself.
            }
        });
    }

    private Deque<Connection> poolOf(@Nullable Object branch) {
        return branch == null || dsn.isInMemory()
                ? idle
                : ofBranches.computeIfAbsent(branch, _ -> new ConcurrentLinkedDeque<>());
    }

    /** Connects ahead, so that a slow login is not taken for a lock. */
    @Override
    public void enter(Object branch) {
        Deque<Connection> pool = poolOf(branch);
        if (!dsn.isInMemory() && pool.isEmpty()) {
            try {
                release(connect(), pool);
            } catch (SQLException e) {
                // The step tries again, and reports it.
            }
        }
    }

    /** Closing rolls back what the branch left open, and so frees its locks. */
    @Override
    public void leave(Object branch) {
        Deque<Connection> pool = ofBranches.remove(branch);
        if (pool != null) {
            drain(pool);
        }
    }

    private void release(@Nullable Connection connection, Deque<Connection> pool) {
        boolean gone = closed
                || Stream.concat(Stream.of(idle), ofBranches.values().stream()).noneMatch(pool::equals);
        try {
            if (connection != null && (gone || (Thread.currentThread().isInterrupted() && !dsn.isInMemory()))) {
                connection.close();
            }
            if (connection != null && connection.isClosed()) {
                replaceable.remove(connection);
            } else if (connection != null) {
                pool.push(connection);
            }
        } catch (SQLException e) {
            // A broken connection is dropped, and the next step opens another.
        }
    }

    @Override
    public void close() {
        closed = true;
        ofBranches.keySet().forEach(this::leave);
        drain(idle);
    }

    private void drain(Deque<Connection> pool) {
        for (Connection connection = pool.poll(); connection != null; connection = pool.poll()) {
            release(connection, pool);
        }
    }
}
