package dev.heddle.scenario.run;

import dev.heddle.source.Limits;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tags joined by {@code !}, {@code &}, {@code |} (tightest first) and parentheses. */
public final class TagExpression {
    private static final Pattern TOKEN = Pattern.compile("[A-Za-z0-9_./-]+|\\S");

    private final Deque<String> tokens;

    private TagExpression(String text) {
        tokens =
                TOKEN.matcher(text).results().map(MatchResult::group).collect(Collectors.toCollection(ArrayDeque::new));
    }

    public static Predicate<Set<String>> parse(String text) throws CannotRun {
        TagExpression parser = new TagExpression(text);
        Predicate<Set<String>> test = parser.tokens.size() > 10 * Limits.MAX_NESTING ? null : parser.any();
        if (test == null || !parser.tokens.isEmpty()) {
            throw new CannotRun("`" + text + "` is not a tag expression: join tags with !, &, | and parentheses");
        }
        return test;
    }

    private boolean accept(String sign) {
        return sign.equals(tokens.peek()) && tokens.poll() != null;
    }

    private @Nullable Predicate<Set<String>> any() {
        Predicate<Set<String>> left = all();
        if (left == null || !accept("|")) {
            return left;
        }
        Predicate<Set<String>> right = any();
        return right == null ? null : left.or(right);
    }

    private @Nullable Predicate<Set<String>> all() {
        Predicate<Set<String>> left = one();
        if (left == null || !accept("&")) {
            return left;
        }
        Predicate<Set<String>> right = all();
        return right == null ? null : left.and(right);
    }

    private @Nullable Predicate<Set<String>> one() {
        if (accept("!")) {
            Predicate<Set<String>> inner = one();
            return inner == null ? null : inner.negate();
        }
        if (accept("(")) {
            Predicate<Set<String>> inner = any();
            return accept(")") ? inner : null;
        }
        String tag = tokens.poll();
        return tag != null && tag.matches("[A-Za-z0-9_./-]+") ? tags -> tags.contains(tag) : null;
    }
}
