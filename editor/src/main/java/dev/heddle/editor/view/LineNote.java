package dev.heddle.editor.view;

import dev.heddle.tree.Branch;

/** What a run says of a line, shown at its end. */
public record LineNote(int offset, Branch.Tone tone, String text) {}
