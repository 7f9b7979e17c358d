package dev.heddle.editor.language;

import dev.heddle.load.Language;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;

/** Finds the partner of the bracket at the caret. Brackets in strings and comments do not count. */
public final class Brackets {
    private static final String OPENERS = "([{";
    private static final String CLOSERS = ")]}";
    private static final int MAX_LINES_SEARCHED = 1000;

    /** Both count from 0. */
    public record Place(int line, int column) {}

    private Brackets() {}

    /** The bracket just before or at the caret and its partner, or nothing. */
    public static List<Place> pair(Language language, IntFunction<String> lines, int lineCount, Place caret) {
        String own = lines.apply(caret.line());
        String beside = own.substring(Math.max(0, caret.column() - 1), Math.min(own.length(), caret.column() + 1));
        return hasBracket(beside) ? search(language, lines, lineCount, caret) : List.of();
    }

    private static boolean hasBracket(String text) {
        return (OPENERS + CLOSERS).chars().anyMatch(bracket -> text.indexOf(bracket) >= 0);
    }

    private static List<Place> search(Language language, IntFunction<String> lines, int lineCount, Place caret) {
        int first = Math.max(0, caret.line() - MAX_LINES_SEARCHED);
        BitSet inBlocks = Highlighter.inBlockScalars(
                language, lines, first, Math.min(lineCount - 1, caret.line() + MAX_LINES_SEARCHED));
        IntFunction<List<Integer>> columnsOf = line -> columns(language, lines.apply(line), inBlocks.get(line - first));
        List<Integer> columns = columnsOf.apply(caret.line());
        int column = columns.contains(caret.column() - 1) ? caret.column() - 1 : caret.column();
        if (!columns.contains(column)) {
            return List.of();
        }
        char own = lines.apply(caret.line()).charAt(column);
        boolean forward = OPENERS.indexOf(own) >= 0;
        char partner = forward ? CLOSERS.charAt(OPENERS.indexOf(own)) : OPENERS.charAt(CLOSERS.indexOf(own));
        int depth = 0;
        for (int line = caret.line();
                line >= 0 && line < lineCount && Math.abs(line - caret.line()) < MAX_LINES_SEARCHED;
                line += forward ? 1 : -1) {
            List<Integer> here = columnsOf.apply(line);
            for (int each : forward ? here : here.reversed()) {
                if (line != caret.line() || (forward ? each >= column : each <= column)) {
                    char c = lines.apply(line).charAt(each);
                    depth += c == own ? 1 : c == partner ? -1 : 0;
                    if (depth == 0) {
                        return List.of(new Place(caret.line(), column), new Place(line, each));
                    }
                }
            }
        }
        return List.of();
    }

    private static List<Integer> columns(Language language, String line, boolean inBlockScalar) {
        if (!hasBracket(line)) {
            return List.of();
        }
        return Highlighter.line(language, line, inBlockScalar).stream()
                .filter(highlight -> highlight.role() == Highlight.Role.SIGN)
                .map(highlight -> highlight.span().start())
                .filter(column -> (OPENERS + CLOSERS).indexOf(line.charAt(column)) >= 0)
                .toList();
    }
}
