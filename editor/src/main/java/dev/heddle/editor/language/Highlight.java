package dev.heddle.editor.language;

import dev.heddle.source.Span;

/** A stretch of one line, and what it is. */
public record Highlight(Span span, Role role) {
    public enum Role {
        KEYWORD,
        DECLARED,
        TYPE,
        KEY,
        STRING,
        NUMBER,
        COMMENT,
        SIGN,
        EXPRESSION
    }
}
