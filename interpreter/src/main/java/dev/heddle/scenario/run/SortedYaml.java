package dev.heddle.scenario.run;

import static java.util.stream.Collectors.joining;

import dev.heddle.provider.Args;
import dev.heddle.source.Element;
import dev.heddle.source.YamlScalars;
import dev.heddle.value.Values;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * A value as key-sorted YAML in the style of Go's yaml.v3. The ids of findings are hashes of this text and are stored
 * in users' ledgers, so it must never change.
 */
final class SortedYaml {
    private static final int INDENT = 4;
    private static final Pattern NEEDS_QUOTES =
            Pattern.compile("(?s)^[\\s!&*|>'\"%@`#,\\[\\]{}].*|^[-?:](\\s.*)?|^(---|\\.\\.\\.).*|.*(: | #).*|.*[\\s:]");

    private SortedYaml() {}

    static String of(JsonNode value) {
        return block(value, 0) + "\n";
    }

    /** The first line has no indentation, since it follows a key or a dash. */
    private static String block(JsonNode value, int column) {
        String next = "\n" + " ".repeat(column);
        int deeper = (column / INDENT + 1) * INDENT;
        if (!value.isContainer() || value.isEmpty()) {
            return scalar(value, deeper);
        }
        if (value.isArray()) {
            return value.valueStream()
                    .map(item -> "- " + block(item, column + 2))
                    .collect(joining(next));
        }
        return value.properties().stream()
                .map(entry -> scalar(Values.of(entry.getKey()), deeper) + ":"
                        + (entry.getValue().isContainer() && !entry.getValue().isEmpty()
                                ? "\n" + " ".repeat(deeper) + block(entry.getValue(), deeper)
                                : " " + scalar(entry.getValue(), deeper)))
                .collect(joining(next));
    }

    private static String scalar(JsonNode value, int column) {
        if (!value.isString()) {
            return Values.json(value);
        }
        String text = value.asString();
        if (text.contains("\n")) {
            return (text.endsWith("\n") ? "|" : "|-")
                    + text.lines()
                            .map(line -> line.isEmpty() ? "\n" : "\n" + " ".repeat(column) + line)
                            .collect(joining());
        }
        if (YamlScalars.typeOf(text) != Element.Type.STRING
                || Args.truth(text).isPresent()
                || text.chars().anyMatch(Character::isISOControl)) {
            return Values.json(value);
        }
        return NEEDS_QUOTES.matcher(text).matches() ? "'" + text.replace("'", "''") + "'" : text;
    }
}
