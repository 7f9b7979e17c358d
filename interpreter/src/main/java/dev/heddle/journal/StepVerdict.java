package dev.heddle.journal;

/** How a step ended. A finding is a known gap, and counts as success. */
public enum StepVerdict {
    PASS,
    SKIP,
    FINDING,
    FAIL
}
