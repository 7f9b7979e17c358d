package dev.heddle.tree;

/** How a run ended, for a person: one word, its tone, and why. */
public record Standing(String word, Branch.Tone tone, String meaning) {
    public static final Standing CUT_OFF = new Standing(
            "cut off", Branch.Tone.FLAGGED, "The run was killed before it ended. This is all that it had stored.");
}
