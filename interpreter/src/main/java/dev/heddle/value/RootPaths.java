package dev.heddle.value;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Finds the paths that a jq program reads from its own input. It looks through operators, brackets, {@code if} and
 * {@code try}, but not into a function's arguments or past a pipe, where the input is something else.
 */
public final class RootPaths {
    private static final String STRING = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final Pattern FIELD =
            Pattern.compile("\\.([A-Za-z_]\\w*+)|\\.(" + STRING + ")|\\.?\\[\\s*(" + STRING + ")\\s*]");
    private static final Pattern TOKEN =
            Pattern.compile(STRING + "|[$@]?[A-Za-z_]\\w*+|[0-9][0-9.eE]*+|\\.\\.|\\S", Pattern.DOTALL);
    private static final Set<String> KEYWORDS =
            Set.of("if", "then", "elif", "else", "and", "or", "try", "catch", "reduce", "foreach");

    /** Such as {@code .outputs.load.value}: the fields, and the text that spells the first two. */
    public record Found(List<String> fields, String text) {}

    private RootPaths() {}

    public static List<Found> in(String program) {
        List<Found> found = new ArrayList<>();
        Deque<Boolean> outer = new ArrayDeque<>();
        Matcher token = TOKEN.matcher(program);
        boolean onRoot = true;
        boolean afterTerm = false;
        for (int at = 0; token.find(at); ) {
            String text = token.group();
            at = token.end();
            switch (text) {
                case "." -> {
                    List<String> fields = new ArrayList<>();
                    Matcher field = FIELD.matcher(program);
                    String spelt = "";
                    for (int next = token.start();
                            field.region(next, program.length()).lookingAt();
                            next = field.end()) {
                        fields.add(
                                field.group(1) != null
                                        ? field.group(1)
                                        : unquoted(requireNonNullElse(field.group(2), field.group(3))));
                        spelt = fields.size() <= 2 ? program.substring(token.start(), field.end()) : spelt;
                        at = field.end();
                    }
                    if (onRoot && !afterTerm && !fields.isEmpty()) {
                        found.add(new Found(fields, spelt));
                    }
                }
                case "(", "[", "if" -> {
                    outer.push(onRoot);
                    onRoot &= !(afterTerm && text.equals("("));
                }
                case ")", "]", "end" -> onRoot = !outer.isEmpty() && outer.pop();
                case "then", "elif", "else" -> onRoot = Boolean.TRUE.equals(outer.peek());
                case "|", "catch", "def", "#" -> onRoot = false;
                default -> {}
            }
            char first = text.charAt(0);
            afterTerm =
                    !KEYWORDS.contains(text) && (Character.isLetterOrDigit(first) || "_$.\")]?".indexOf(first) >= 0);
        }
        return found;
    }

    private static String unquoted(String string) {
        JsonNode parsed = Values.parse(string);
        return parsed == null ? string : parsed.asString();
    }
}
