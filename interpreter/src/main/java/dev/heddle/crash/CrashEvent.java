package dev.heddle.crash;

/** Something that happened in an attempt. The name of a crash is that of what it prevented. */
public record CrashEvent(Kind kind, String name) {
    /** What sort of thing happened. */
    public enum Kind {
        WRITE,
        EFFECT,
        CRASH,
        SKIP,
        HALT
    }
}
