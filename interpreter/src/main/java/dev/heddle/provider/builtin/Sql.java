package dev.heddle.provider.builtin;

import dev.heddle.provider.Arg;
import dev.heddle.provider.Args;
import dev.heddle.provider.Provider;
import dev.heddle.provider.Signature;
import dev.heddle.provider.Surroundings;
import dev.heddle.provider.Verb;
import dev.heddle.value.StepFailure;
import java.util.List;

/** SQL databases, over JDBC. */
public final class Sql implements Provider<Database> {
    @Override
    public String type() {
        return "sql";
    }

    @Override
    public String help() {
        return "Runs SQL on PostgreSQL, MySQL, MariaDB or SQLite. Steps that follow one another share a connection, and steps at the same time get one each. Under `explore`, each branch has its own.";
    }

    @Override
    public List<Arg> config() {
        return List.of(
                Arg.text("driver", "`postgres`, `mysql` or `sqlite`.").required(),
                Arg.text(
                                "dsn",
                                "A `postgres://` URL or `key=value` pairs; `user:password@tcp(host:port)/db`; a path from the project, or a `file:` URI.")
                        .required()
                        .or("url"));
    }

    @Override
    public List<Verb<Database>> verbs() {
        Arg sql = Arg.text("sql", "The statement.").required().primary();
        Arg args = Arg.of("args", Arg.Form.LIST, "Values for `$1`, `$2` in PostgreSQL, and for `?` elsewhere.");
        return List.of(
                Signature.probe("query", "The value is a list of rows, each a map by column.", sql, args)
                        .does(Database::query),
                Signature.action(
                                "exec",
                                "The value has `rowsAffected`, and except in PostgreSQL `lastInsertId`.",
                                sql,
                                args)
                        .does(Database::exec),
                Signature.probe("ping", "Fails unless the database answers.").does(Database::ping));
    }

    @Override
    public Database configure(Args config, Surroundings surroundings) throws StepFailure {
        Dsn dsn = Dsn.of(config.text("driver"), config.text("dsn"), surroundings);
        if (dsn.driver().equals("mysql")) {
            // As with Go's driver: a row that an update left as it was does not count, and a TINYINT(1) is a number.
            dsn.properties()
                    .putIfAbsent(
                            "useAffectedRows",
                            String.valueOf(!"true".equals(dsn.properties().get("clientFoundRows"))));
            dsn.properties().putIfAbsent("tinyInt1isBit", "false");
        }
        return new Database(dsn, surroundings.time());
    }
}
