package dev.heddle.source;

/** A stretch of a {@link Source}'s text, as offsets; the end is exclusive. */
public record Span(int start, int end) {
    public static final Span START = new Span(0, 0);

    public static Span at(int offset) {
        return new Span(offset, offset);
    }

    public Span through(Span last) {
        return new Span(start, last.end);
    }

    /** Counts the end too, since a caret just after a word is still on it. */
    public boolean touches(int offset) {
        return start <= offset && offset <= end;
    }

    /** Counts the ends too. */
    public boolean touches(Span other) {
        return start <= other.end && other.start <= end;
    }
}
