package dev.heddle.source;

/** A diagnostic with the text that it is about. */
public record Problem(Source source, Diagnostic diagnostic) {
    public int line() {
        return source.lineOf(diagnostic.span().start());
    }

    /** In one line, as {@code file:line: message}. */
    public String brief() {
        return source.fileName() + ":" + line() + ": " + diagnostic.message();
    }

    public int column() {
        return source.columnOf(diagnostic.span().start());
    }
}
