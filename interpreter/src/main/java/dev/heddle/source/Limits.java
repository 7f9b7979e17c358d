package dev.heddle.source;

/** The sizes past which a file is refused rather than read. */
public final class Limits {
    public static final int MAX_FILE_BYTES = 10 * 1024 * 1024;
    public static final int MAX_NESTING = 100;
    public static final int MAX_DIAGNOSTICS = 1000;
    public static final int MAX_EXPANDED_NODES = 1_000_000;

    private Limits() {}
}
