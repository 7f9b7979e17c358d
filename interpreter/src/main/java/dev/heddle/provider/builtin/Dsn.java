package dev.heddle.provider.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.heddle.provider.Surroundings;
import dev.heddle.source.Words;
import dev.heddle.value.BadArgument;
import dev.heddle.value.StepFailure;
import java.net.URL;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Go-style data source name, as JDBC needs it. The login is kept out of the URL, which drivers quote in errors. */
record Dsn(String driver, String url, Properties properties) {
    private static final Pattern URL =
            Pattern.compile("[a-z]+://(?:([^:@/]*)(?::(.*))?@)?([^/?@]*)/?([^?@]*)(?:\\?(.*))?");
    private static final Pattern MYSQL =
            Pattern.compile("(?:([^:@]*)(?::(.*))?@)?(?:tcp\\(([^)]*)\\))?/([^?]*)(?:\\?(.*))?");
    private static final Pattern PAIR = Pattern.compile("(\\w+)\\s*=\\s*(?:'((?:[^'\\\\]|\\\\.)*+)'|(\\S*))");

    private static final Set<String> SETTINGS = Set.of(
            "search_path",
            "statement_timeout",
            "lock_timeout",
            "idle_in_transaction_session_timeout",
            "default_transaction_isolation");

    static Dsn of(String driver, String dsn, Surroundings surroundings) throws StepFailure {
        Dsn read = switch (driver) {
            case "sqlite" -> new Dsn(driver, "jdbc:sqlite:" + sqliteFile(dsn, surroundings), new Properties());
            case "postgres" -> dsn.contains("://") ? fromParts(driver, URL.matcher(dsn), true) : fromPairs(dsn);
            case "mysql" ->
                dsn.contains("://")
                        ? fromParts(driver, URL.matcher(dsn), true)
                        : fromParts(driver, MYSQL.matcher(dsn), false);
            default -> throw new BadArgument("`driver` must be postgres, mysql or sqlite, not `" + driver + "`");
        };
        switch (driver) {
            case "sqlite" -> read.properties.setProperty("busy_timeout", "5000");
            // Lets the server infer a text argument's type, as it does for Go's driver.
            case "postgres" -> read.properties.putIfAbsent("stringtype", "unspecified");
            default -> read.properties.putIfAbsent("allowPublicKeyRetrieval", "true");
        }
        if (driver.equals("postgres")) {
            translateForPostgres(read.properties);
        } else if (read.properties.remove("tls") instanceof String tls && !tls.equals("preferred")) {
            read.properties.putIfAbsent(
                    "sslMode",
                    switch (tls) {
                        case "false" -> "disable";
                        case "skip-verify" -> "trust";
                        default -> "verify-full";
                    });
        }
        return read;
    }

    /** JDBC has other names for some of libpq's options, and would silently drop a setting of the session. */
    private static void translateForPostgres(Properties properties) {
        Map.of("connect_timeout", "connectTimeout", "application_name", "ApplicationName")
                .forEach((theirs, ours) -> {
                    if (properties.remove(theirs) instanceof String value) {
                        properties.putIfAbsent(ours, value);
                    }
                });
        for (String name : new TreeSet<>(properties.stringPropertyNames())) {
            if (SETTINGS.contains(name.toLowerCase(Locale.ROOT))) {
                String setting =
                        "-c " + name + "=" + properties.getProperty(name).replaceAll("[\\\\ ]", "\\\\$0");
                properties.merge("options", setting, (before, added) -> before + " " + added);
            }
        }
        if (properties.getProperty("user", "").isEmpty()) {
            properties.remove("user");
        }
    }

    boolean isInMemory() {
        return url.contains(":memory:") || url.contains("mode=memory");
    }

    private static String sqliteFile(String dsn, Surroundings surroundings) throws StepFailure {
        String[] parts = dsn.replaceFirst("^file:(//)?", "").split("\\?", 2);
        if (parts[0].isEmpty() || parts[0].startsWith(":memory:") || dsn.contains("mode=memory")) {
            return dsn;
        }
        // Options that start with an underscore are those of Go's drivers.
        String options = parts.length == 1
                ? ""
                : Arrays.stream(parts[1].split("&", -1))
                        .filter(option -> !option.startsWith("_"))
                        .collect(joining("&"));
        return "file:" + surroundings.resolve(parts[0]).toUri().getRawPath() + (options.isEmpty() ? "" : "?" + options);
    }

    private static Dsn fromParts(String driver, Matcher parts, boolean encoded) throws BadArgument {
        if (!parts.matches()) {
            throw new BadArgument("`dsn` is in no form that the " + driver + " driver takes");
        }
        UnaryOperator<String> decoded = text -> encoded ? Words.percentDecoded(text) : text;
        Properties properties = new Properties();
        properties.setProperty("user", decoded.apply(requireNonNullElse(parts.group(1), "")));
        properties.setProperty("password", decoded.apply(requireNonNullElse(parts.group(2), "")));
        for (String option : requireNonNullElse(parts.group(5), "").split("&", -1)) {
            String[] pair = option.split("=", 2);
            if (pair.length == 2) {
                properties.setProperty(
                        pair[0].equals("multiStatements") ? "allowMultiQueries" : pair[0],
                        Words.percentDecoded(pair[1].replace('+', ' ')));
            }
        }
        String host = requireNonNullElse(parts.group(3), "");
        String scheme = driver.equals("postgres") ? "jdbc:postgresql://" : "jdbc:mariadb://";
        return new Dsn(
                driver,
                scheme + (host.isEmpty() || host.startsWith(":") ? "localhost" + host : host) + "/" + parts.group(4),
                properties);
    }

    private static Dsn fromPairs(String dsn) throws BadArgument {
        Properties properties = new Properties();
        for (Matcher pair = PAIR.matcher(dsn); pair.find(); ) {
            properties.setProperty(
                    pair.group(1), pair.group(2) != null ? pair.group(2).replaceAll("\\\\(.)", "$1") : pair.group(3));
        }
        if (properties.isEmpty()) {
            throw new BadArgument("`dsn` must be a postgres:// URL or key=value pairs");
        }
        String where = properties.getProperty("host", "localhost") + ":" + properties.getProperty("port", "5432");
        return new Dsn(
                "postgres",
                "jdbc:postgresql://" + where + "/" + URLEncoder.encode(properties.getProperty("dbname", ""), UTF_8),
                properties);
    }
}
