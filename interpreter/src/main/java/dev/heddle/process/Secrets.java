package dev.heddle.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.heddle.value.Values;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Replaces secrets with {@code ***}: the values of secret-looking variables, and passwords in URLs. */
public final class Secrets {
    private static final String MASK = "***";
    private static final Pattern SECRET_NAME =
            Pattern.compile(".*(PASSWORD|SECRET|TOKEN).*|.*KEY", Pattern.CASE_INSENSITIVE);
    private static final Pattern URL_PASSWORD = Pattern.compile("(://[^/?#\\s:@]*+:)[^/?#\\s]{1,512}@");
    private static final Pattern MYSQL_PASSWORD = Pattern.compile("(\\w:)[^\\s]{1,512}@(?=tcp\\()");
    private static final Pattern DSN_PASSWORD = Pattern.compile("(?i)(\\bpassword=)[^&;\\s\"]++");

    private static final Pattern WRITTEN_SECRET = Pattern.compile(
            "(?i)((?:password|secret|token|[_-]key|authorization)[\"']?: ++)(?:\"[^\"\\n]++\"|'[^'\\n]++'|[^\\s{\\[|>#][^\\n,}]*+)");
    /** A shorter value is masked only as a whole word, or it would blot out parts of everything. */
    private static final int MIN_LENGTH_ANYWHERE = 4;

    private static final int MAX_QUOTED_BY_JQ = 16;

    private final @Nullable Pattern values;

    public Secrets(Map<String, String> environment) {
        this(environment.entrySet().stream()
                .filter(entry -> SECRET_NAME.matcher(entry.getKey()).matches())
                .map(Map.Entry::getValue));
    }

    /** For values that are known to be secret, whatever they are called. */
    public static Secrets of(Collection<String> values) {
        return new Secrets(values.stream());
    }

    private Secrets(Stream<String> secrets) {
        String any = secrets.flatMap(
                        secret -> spellings(secret.replace("\uFEFF", "").strip()))
                .filter(secret -> !secret.isEmpty())
                .distinct()
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Secrets::pattern)
                .collect(joining("|"));
        values = any.isEmpty() ? null : Pattern.compile(any);
    }

    /** As it is, line by line, and if it is JSON, each long string in it, since a command's output is decoded. */
    private static Stream<String> spellings(String secret) {
        JsonNode decoded = Values.parse(secret);
        Stream<String> parts = decoded == null
                ? Stream.empty()
                : strings(decoded).filter(part -> part.length() >= 2 * MIN_LENGTH_ANYWHERE);
        return Stream.concat(Stream.of(secret), parts)
                .flatMap(text -> Stream.concat(Stream.of(text), text.lines().map(String::strip)));
    }

    private static Stream<String> strings(JsonNode value) {
        return value.isString()
                ? Stream.of(value.asString())
                : value.valueStream().flatMap(Secrets::strings);
    }

    /** Finds it however it is escaped for JSON or a URL, and where one of jq's messages has cut it short. */
    private static String pattern(String secret) {
        List<String> characters = secret.codePoints().mapToObj(Secrets::pattern).toList();
        String whole = String.join("", characters);
        if (characters.size() < MIN_LENGTH_ANYWHERE) {
            return "(?<!\\w)" + whole + "(?!\\w)";
        }
        return IntStream.range(MIN_LENGTH_ANYWHERE, Math.min(characters.size(), MAX_QUOTED_BY_JQ))
                .mapToObj(length -> "|" + String.join("", characters.subList(0, length)) + "(?=\\.\\.\\.)")
                .collect(joining("", whole, ""));
    }

    private static String pattern(int codePoint) {
        String character = Character.toString(codePoint);
        if (codePoint < 128 && Character.isLetterOrDigit(codePoint)) {
            return character;
        }
        String inUrl = HexFormat.of().withPrefix("%").formatHex(character.getBytes(UTF_8));
        String inJson = codePoint == '\n' ? "|\\\\+n" : codePoint == '\t' ? "|\\\\+t" : codePoint == ' ' ? "|\\+" : "";
        return "(?:\\\\{0,7}" + Pattern.quote(character) + "|(?i:" + inUrl + "|"
                + character
                        .chars()
                        .mapToObj(unit -> "\\\\+u" + HexFormat.of().toHexDigits((char) unit))
                        .collect(joining())
                + ")" + inJson + ")";
    }

    public String mask(String text) {
        String masked = values == null ? text : values.matcher(text).replaceAll(MASK);
        if (masked.indexOf('@') >= 0) {
            masked = URL_PASSWORD.matcher(masked).replaceAll("$1" + MASK + "@");
            masked = MYSQL_PASSWORD.matcher(masked).replaceAll("$1" + MASK + "@");
        }
        return masked.indexOf('=') >= 0 ? DSN_PASSWORD.matcher(masked).replaceAll("$1" + MASK) : masked;
    }

    /** For a source file: every offset stays what it was, and what stands under a secret-looking key goes too. */
    public String blottedOut(String source) {
        String blotted = values == null
                ? source
                : values.matcher(source).replaceAll(found -> found.group().replaceAll("[^\n]", "*"));
        for (Pattern pattern : List.of(URL_PASSWORD, MYSQL_PASSWORD, DSN_PASSWORD, WRITTEN_SECRET)) {
            blotted = pattern.matcher(blotted).replaceAll(found -> {
                String secret = found.group().substring(found.group(1).length());
                return "$1"
                        + (secret.contains("${")
                                ? Matcher.quoteReplacement(secret)
                                : "*".repeat(secret.length() - 1) + (secret.endsWith("@") ? "@" : "*"));
            });
        }
        return blotted;
    }

    public JsonNode mask(JsonNode value) {
        return mayHoldOne(value) ? masked(value) : value;
    }

    /** Most values have nothing to mask, and need not be copied. */
    private boolean mayHoldOne(JsonNode value) {
        if (values != null || value.isString()) {
            return values != null || hasSign(value.asString());
        }
        for (JsonNode item : value) {
            if (mayHoldOne(item)) {
                return true;
            }
        }
        return value.isObject() && value.propertyNames().stream().anyMatch(Secrets::hasSign);
    }

    private static boolean hasSign(String text) {
        return text.indexOf('@') >= 0 || text.indexOf('=') >= 0;
    }

    private JsonNode masked(JsonNode value) {
        if (value.isObject()) {
            ObjectNode object = Values.object();
            value.properties().forEach(entry -> object.set(mask(entry.getKey()), mask(entry.getValue())));
            return object;
        }
        if (value.isArray()) {
            return Values.list().addAll(value.valueStream().map(this::mask).toList());
        }

        // A secret made of digits comes back from a command as a number.
        String text = Values.text(value);
        String masked = mask(text);
        return masked.equals(text) ? value : Values.of(masked);
    }
}
