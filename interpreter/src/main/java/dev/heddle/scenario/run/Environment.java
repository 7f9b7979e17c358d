package dev.heddle.scenario.run;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heddle.scenario.Setting;
import dev.heddle.source.Pasted;
import dev.heddle.source.Source;
import dev.heddle.source.TextFile;
import dev.heddle.source.Words;
import dev.heddle.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The values of a project's {@code env}: from the process, else from its {@code .env} file, else the defaults. */
public final class Environment {
    private static final Pattern ASSIGNMENT = Pattern.compile(
            "\\G\\h*(?:export\\h+)?([A-Za-z_][\\w.]*)\\h*=\\h*"
                    + "(?:'([^']*+)'|\"((?:[^\"\\\\]++|\\\\.)*+)\"|(?![\"'])([^\\n]*?))(?:(?:(?<=[\\h\"'])|\\h+)#[^\\n]*|\\h*)(?:\\n|\\z)",
            Pattern.DOTALL);
    private static final Pattern NOTHING = Pattern.compile("\\G\\h*(?:#[^\\n]*)?(?:\\n|\\z)");
    private static final Pattern EXPANSION =
            Pattern.compile("\\\\(.)|\\$\\{(\\w+)}|\\$([A-Za-z_]\\w*)", Pattern.DOTALL);

    private Environment() {}

    /** A named file must exist; the project's own need not. */
    public static Map<String, JsonNode> resolve(Setting setting, Map<String, String> process, @Nullable Path namedFile)
            throws CannotRun {
        Path file = namedFile != null ? namedFile : setting.folder().resolve(".env");
        Map<String, String> fromFile = namedFile != null || (setting.project() != null && Files.isRegularFile(file))
                ? read(file, name -> setting.declaredEnv().containsKey(name) && !process.containsKey(name))
                : Map.of();
        Map<String, JsonNode> values = new TreeMap<>(Words.CODE_POINT_ORDER);
        setting.declaredEnv().forEach((name, byDefault) -> {
            String text = process.containsKey(name) ? process.get(name) : fromFile.get(name);
            values.put(name, text == null ? byDefault : Values.of(text));
        });
        List<String> missing = values.keySet().stream()
                .filter(name -> requireNonNull(values.get(name)).isNull())
                .toList();
        if (!missing.isEmpty()) {
            throw new CannotRun("the project needs " + Words.quoted(missing) + " in the environment or in " + file);
        }
        return values;
    }

    /** Only the values that are used are searched for pasted characters, since other tools share the file. */
    private static Map<String, String> read(Path file, Predicate<String> isUsed) throws CannotRun {
        String text;
        try {
            text = TextFile.read(file).text();
        } catch (IOException e) {
            throw new CannotRun("cannot read " + file + ": " + e.getMessage());
        }
        Map<String, String> values = new HashMap<>();
        Matcher assignment = ASSIGNMENT.matcher(text);
        Matcher nothing = NOTHING.matcher(text);
        for (int at = 0; at < text.length(); ) {
            if (nothing.region(at, text.length()).lookingAt()) {
                at = nothing.end();
            } else if (assignment.region(at, text.length()).lookingAt()) {
                boolean quoted = assignment.group(3) != null;
                String bare = isUsed.test(assignment.group(1)) ? requireNonNullElse(assignment.group(4), "") : "";
                if (!bare.isEmpty() && Pasted.isCurlyQuote(bare.charAt(0))) {
                    throw refused(file, text, at, "this value is in curly quotes; put it in straight ones");
                }
                if (Pasted.hidden(bare).isPresent()) {
                    throw refused(
                            file,
                            text,
                            at,
                            "this value has a pasted " + Pasted.hidden(bare).get()
                                    + "; type it again, or put it in quotes to keep it");
                }
                values.put(
                        assignment.group(1),
                        assignment.group(2) != null
                                ? assignment.group(2)
                                : expanded(assignment.group(quoted ? 3 : 4), quoted, values));
                at = assignment.end();
            } else {
                String line = text.substring(at).lines().findFirst().orElse("");
                throw refused(
                        file,
                        text,
                        at,
                        "this is not KEY=value, or its quote is never closed"
                                + Pasted.hidden(line)
                                        .map(name -> "; mind its " + name)
                                        .orElse(""));
            }
        }
        return values;
    }

    /** The line itself is not quoted, since it may hold a secret. */
    private static CannotRun refused(Path file, String text, int at, String why) {
        return new CannotRun(file + ":" + new Source(file, text).lineOf(at) + ": " + why);
    }

    private static String expanded(String text, boolean quoted, Map<String, String> earlier) {
        return EXPANSION
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        switch (found.group(1)) {
                            case null -> earlier.getOrDefault(requireNonNullElse(found.group(2), found.group(3)), "");
                            case "$" -> "$";
                            case String _ when !quoted -> found.group();
                            case String escaped ->
                                escaped.replace('n', '\n').replace('r', '\r').replace('t', '\t');
                        }));
    }
}
