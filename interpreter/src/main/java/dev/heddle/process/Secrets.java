package dev.heddle.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.heddle.value.Values;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Replaces secrets with {@code ***}: the values of secret-looking variables, and passwords in URLs. */
public final class Secrets {
    private static final String MASK = "***";
    private static final Pattern SECRET_NAME =
            Pattern.compile(".*(PASSWORD|SECRET|TOKEN).*|.*KEY", Pattern.CASE_INSENSITIVE);
    private static final Pattern URL_PASSWORD = Pattern.compile("(://[^/\\s:@]*+:)[^/\\s]{1,512}@");
    private static final Pattern DSN_PASSWORD = Pattern.compile("(?i)(\\bpassword=)[^&;\\s\"]++");

    /** A shorter value is masked only as a whole word, or it would blot out parts of everything. */
    private static final int MIN_LENGTH_ANYWHERE = 4;

    private final @Nullable Pattern values;

    public Secrets(Map<String, String> environment) {
        String any = environment.entrySet().stream()
                .filter(entry -> SECRET_NAME.matcher(entry.getKey()).matches())
                .flatMap(entry -> spellings(entry.getValue().strip()))
                .filter(secret -> !secret.isEmpty())
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(secret -> secret.length() >= MIN_LENGTH_ANYWHERE
                        ? Pattern.quote(secret)
                        : "(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)")
                .collect(joining("|"));
        values = any.isEmpty() ? null : Pattern.compile(any);
    }

    /** As it is, in a JSON string, in a URL, and line by line. */
    private static Stream<String> spellings(String secret) {
        String json = Values.json(Values.of(secret));
        String inUrl = URLEncoder.encode(secret, UTF_8);
        return Stream.concat(
                Stream.of(secret, json.substring(1, json.length() - 1), inUrl, inUrl.replace("+", "%20")),
                secret.lines().map(String::strip));
    }

    public String mask(String text) {
        String masked = values == null ? text : values.matcher(text).replaceAll(MASK);
        if (masked.indexOf('@') >= 0) {
            masked = URL_PASSWORD.matcher(masked).replaceAll("$1" + MASK + "@");
        }
        return masked.indexOf('=') >= 0 ? DSN_PASSWORD.matcher(masked).replaceAll("$1" + MASK) : masked;
    }

    public JsonNode mask(JsonNode value) {
        if (value.isObject()) {
            ObjectNode object = Values.object();
            value.properties().forEach(entry -> object.set(mask(entry.getKey()), mask(entry.getValue())));
            return object;
        }
        if (value.isArray()) {
            return Values.list().addAll(value.valueStream().map(this::mask).toList());
        }
        if (!value.isString() && values == null) {
            return value;
        }
        // A secret made of digits comes back from a command as a number.
        String text = Values.text(value);
        String masked = mask(text);
        return masked.equals(text) ? value : Values.of(masked);
    }
}
