package dev.heddle.editor.edit;

import static java.util.stream.Collectors.joining;

import dev.heddle.load.Language;
import dev.heddle.source.Element;
import dev.heddle.source.Element.Entry;
import dev.heddle.source.Element.Mapping;
import dev.heddle.source.Element.Scalar;
import dev.heddle.source.Element.Sequence;
import dev.heddle.source.Elements;
import dev.heddle.source.ToonWriter;
import dev.heddle.source.YamlScalars;
import dev.heddle.value.Values;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** How a new value is written in each language. Lines after the first are indented from the first's start. */
public final class Spelling {
    static final String STEP = "  ";
    private static final int MAX_LINE_WIDTH = 56;
    private static final Pattern PLAIN =
            Pattern.compile("[^-?:,\\[\\]{}#&*!|>'\"%@`<=\\s\\p{Z}\\p{C}][^\\p{C}\\p{Zl}\\p{Zp}\\u00A0]*+");
    /** Text to us, and something else to readers of YAML 1.1. */
    private static final Pattern AMBIGUOUS = Pattern.compile("(?i)y|n|yes|no|on|off|[0-9][-0-9:._]*+");

    private Spelling() {}

    public static String scalar(Scalar value, Language language, boolean inFlow) {
        String text = value.text();
        if (value.type() != Element.Type.STRING) {
            return value.isNull() && (text.isEmpty() || language != Language.YAML) ? "null" : text;
        }
        if (language == Language.TOON) {
            return inFlow && text.contains("|") ? ToonWriter.quoted(text) : ToonWriter.scalar(Values.of(text));
        }
        boolean plain = language == Language.YAML
                && PLAIN.matcher(text).matches()
                && text.equals(text.strip())
                && !text.endsWith(":")
                && !text.contains(": ")
                && !text.contains(" #")
                && YamlScalars.typeOf(text) == Element.Type.STRING
                && (value.plain() || !AMBIGUOUS.matcher(text).matches())
                && !(inFlow && text.matches(".*[,\\[\\]{}:?].*"));
        return plain ? text : ToonWriter.quoted(text);
    }

    static String key(String key, Language language) {
        return language == Language.TOON
                ? ToonWriter.key(key)
                : key.equals("<<") && language == Language.YAML ? key : scalar(Elements.text(key), language, true);
    }

    /** On one line, within brackets. */
    public static String flow(Element value, Language language) {
        return switch (value) {
            case Scalar scalar -> scalar(scalar, language, true);
            case Sequence list ->
                list.items().stream().map(item -> flow(item, language)).collect(joining(", ", "[", "]"));
            case Mapping map ->
                map.entries().stream()
                        .map(entry -> key(entry.name(), language) + ": " + flow(entry.value(), language))
                        .collect(joining(", ", "{", "}"));
        };
    }

    private static List<Element> members(Element value) {
        return value instanceof Sequence list
                ? list.items()
                : value instanceof Mapping map
                        ? map.entries().stream().map(Entry::value).toList()
                        : List.of();
    }

    private static boolean isFlat(Element value) {
        return members(value).stream().allMatch(Scalar.class::isInstance);
    }

    /** Within brackets. JSON breaks what is long over lines. */
    static String bracketed(Element value, Language language) {
        String line = flow(value, language);
        if (language != Language.JSON || isFlat(value) || line.length() <= MAX_LINE_WIDTH) {
            return line;
        }
        Stream<String> members = value instanceof Mapping map
                ? map.entries().stream()
                        .map(entry -> key(entry.name(), language) + ": " + bracketed(entry.value(), language))
                : members(value).stream().map(item -> bracketed(item, language));
        return line.charAt(0) + indented("\n" + members.collect(joining(",\n")), STEP) + "\n"
                + line.charAt(line.length() - 1);
    }

    /** All that follows a key in a block, from its colon or its header on. */
    static String afterKey(Element value, Language language) {
        if (language == Language.TOON) {
            return ToonWriter.write(json(Elements.map("k", value)), false).substring(1);
        }
        boolean brief = value instanceof Scalar
                || members(value).isEmpty()
                || (isFlat(value) && flow(value, language).length() <= MAX_LINE_WIDTH);
        return ":"
                + (value instanceof Scalar scalar
                        ? " " + scalar(scalar, language, false)
                        : brief ? " " + flow(value, language) : indented("\n" + block(value), STEP));
    }

    /** An item of a block, with its dash. */
    static String item(Element value, Language language) {
        if (language == Language.TOON) {
            // Beside a map, even a single value is written as an item.
            List<String> lines = ToonWriter.write(json(Elements.list(List.of(Elements.map(), value))), false)
                    .lines()
                    .skip(2)
                    .map(line -> line.substring(STEP.length()))
                    .toList();
            return String.join("\n", lines);
        }
        return "- " + indented(block(value), STEP);
    }

    private static String block(Element value) {
        return switch (value) {
            case Scalar scalar -> scalar(scalar, Language.YAML, false);
            case Sequence list
            when !list.items().isEmpty() ->
                list.items().stream().map(item -> item(item, Language.YAML)).collect(joining("\n"));
            case Mapping map
            when !map.entries().isEmpty() ->
                map.entries().stream()
                        .map(entry -> key(entry.name(), Language.YAML) + afterKey(entry.value(), Language.YAML))
                        .collect(joining("\n"));
            default -> flow(value, Language.YAML);
        };
    }

    /** A whole new file. */
    public static String file(Element value, Language language) {
        return switch (language) {
                    case TOON -> ToonWriter.write(json(value), false);
                    case JSON -> bracketed(value, language);
                    default -> block(value);
                }
                + "\n";
    }

    static String indented(String text, String indent) {
        return text.replaceAll("\n(?=[^\n])", "\n" + indent);
    }

    /** Numbers stay as they were typed. */
    private static JsonNode json(Element value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return switch (value) {
            case Scalar scalar ->
                scalar.type() == Element.Type.STRING
                        ? Values.of(scalar.text())
                        : nodes.rawValueNode(
                                new tools.jackson.databind.util.RawValue(scalar(scalar, Language.TOON, false)));
            case Sequence list ->
                nodes.arrayNode()
                        .addAll(list.items().stream().map(Spelling::json).toList());
            case Mapping map -> {
                ObjectNode object = nodes.objectNode();
                map.entries().forEach(entry -> object.set(entry.name(), json(entry.value())));
                yield object;
            }
        };
    }
}
