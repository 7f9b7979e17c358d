package dev.heddle.provider.builtin;

import static java.util.Objects.requireNonNullElse;

import dev.heddle.provider.Args;
import dev.heddle.source.Words;
import dev.heddle.value.BadArgument;
import dev.heddle.value.StepFailure;
import java.net.URL;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a Redis server is, and how to log in. */
record RedisServer(Address address, boolean tls, String username, String password, int db) {
    private static final Pattern URL =
            Pattern.compile("redis(s?)://(?:([^:/]*?)(?::(.*))?@)?([^/?@]*)/?([0-9]{0,9})(?:\\?(.*))?");
    private static final Pattern DB_OPTION = Pattern.compile("(?:^|&)db=([0-9]{1,9})(?:&|$)");

    static RedisServer of(Args config) throws StepFailure {
        if (!config.text("url", "").isEmpty()) {
            return ofUrl(config.text("url").strip());
        }
        if (config.text("addr", "").isEmpty()) {
            throw new BadArgument("`redis` needs `url` or `addr`");
        }
        double db = config.number("db", 0);
        if (db < 0 || db != (int) db) {
            throw config.wrong("db", "a whole number from 0");
        }
        return new RedisServer(
                Address.ofHost(config.text("addr")),
                false,
                config.text("username", ""),
                config.text("password", ""),
                (int) db);
    }

    private static RedisServer ofUrl(String url) throws BadArgument {
        Matcher parts = URL.matcher(url);
        if (!parts.matches()) {
            // Not quoted, since it may hold a password.
            throw new BadArgument("`url` must be like redis://user:password@host:port/db");
        }
        String host = parts.group(4);
        Matcher option = DB_OPTION.matcher(requireNonNullElse(parts.group(6), ""));
        return new RedisServer(
                Address.ofHost(host.matches(".*:[^\\]]*") ? host : host + ":6379"),
                !parts.group(1).isEmpty(),
                Words.percentDecoded(requireNonNullElse(parts.group(2), "")),
                Words.percentDecoded(requireNonNullElse(parts.group(3), "")),
                Integer.parseInt(option.find() ? option.group(1) : "0" + parts.group(5)));
    }

    @Override
    public String toString() {
        return "Redis at " + address;
    }
}
