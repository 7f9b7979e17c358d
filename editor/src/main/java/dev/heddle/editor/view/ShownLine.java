package dev.heddle.editor.view;

import dev.heddle.source.Span;

/** A line that is in view, as it was last laid out. */
record ShownLine(int index, Span span, String text, double width, double y, double height) {}
