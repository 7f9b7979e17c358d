package dev.heddle.editor.edit;

import dev.heddle.source.Span;
import java.util.Comparator;
import java.util.List;

/** Text that replaces a span. Every change that Heddle makes to a user's file is one of these. */
public record TextEdit(Span span, String text) {
    /** The smallest single edit that turns one text into the other. */
    public static TextEdit between(String before, String after) {
        int limit = Math.min(before.length(), after.length());
        int head = 0;
        while (head < limit && before.charAt(head) == after.charAt(head)) {
            head++;
        }
        int tail = 0;
        while (tail < limit - head
                && before.charAt(before.length() - 1 - tail) == after.charAt(after.length() - 1 - tail)) {
            tail++;
        }
        return new TextEdit(new Span(head, before.length() - tail), after.substring(head, after.length() - tail));
    }

    /** The edits must not overlap. Those at one offset keep their order. */
    public static String applyAll(List<TextEdit> edits, String before) {
        StringBuilder after = new StringBuilder();
        int copied = 0;
        for (TextEdit edit : edits.stream()
                .sorted(Comparator.comparingInt((TextEdit each) -> each.span.start())
                        .thenComparingInt(each -> each.span.end()))
                .toList()) {
            after.append(before, copied, edit.span.start()).append(edit.text);
            copied = edit.span.end();
        }
        return after.append(before, copied, before.length()).toString();
    }

    public String applyTo(String before) {
        return before.substring(0, span.start()) + text + before.substring(span.end());
    }

    /** Where an offset of the old text is in the new. */
    public int shift(int offset) {
        if (offset <= span.start()) {
            return offset;
        }
        return span.start() + text.length() + Math.max(0, offset - span.end());
    }

    public Span shift(Span other) {
        return new Span(shift(other.start()), shift(other.end()));
    }
}
