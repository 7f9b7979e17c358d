package dev.heddle.editor.language;

import dev.heddle.editor.edit.TextEdit;
import dev.heddle.source.Span;
import java.util.function.Supplier;

/**
 * One way to go on typing.
 *
 * @param edit worked out only if it is taken
 * @param back how far before the end of the new text the caret then stands
 */
public record Suggestion(String label, String help, Supplier<TextEdit> edit, int back) {
    private static final char CARET = '‸';

    /** The text may mark where the caret goes, with ‸. */
    static Suggestion of(String label, String help, Span replaced, String text) {
        int caret = text.indexOf(CARET);
        return new Suggestion(
                label,
                help,
                () -> new TextEdit(replaced, text.replace(String.valueOf(CARET), "")),
                caret < 0 ? 0 : text.length() - caret - 1);
    }
}
