package dev.heddle.value;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites the forms that gojq takes and jackson-jq's parser does not. */
final class JqSyntax {
    private static final Pattern TOKEN = Pattern.compile(
            "\"(?:[^\"\\\\]++|\\\\.)*+\"|#[^\\n]*+|[.$@]?[A-Za-z_]\\w*+(?:\\s*:)?|\\.\\.|\\.\\[|,\\s*}|\\S",
            Pattern.DOTALL);

    private JqSyntax() {}

    static String portable(String program) {
        Deque<Boolean> hasElse = new ArrayDeque<>();
        String whole = program.replace("(?P<", "(?<");
        return TOKEN.matcher(whole).replaceAll(token -> {
            String text = token.group();
            char before = token.start() == 0 ? ' ' : whole.charAt(token.start() - 1);
            boolean afterTerm = Character.isLetterOrDigit(before) || "_])\"".indexOf(before) >= 0;
            if (text.equals("if")) {
                hasElse.push(false);
            } else if (text.equals("else") && hasElse.poll() != null) {
                hasElse.push(true);
            } else if (text.equals("end") && Boolean.FALSE.equals(hasElse.poll())) {
                return "else . end";
            }
            return text.equals(".[") && afterTerm
                    ? "["
                    : text.startsWith(",") && text.endsWith("}") ? "}" : Matcher.quoteReplacement(text);
        });
    }
}
