package dev.heddle.editor.view;

import dev.heddle.source.Span;
import javafx.scene.text.TextFlow;

/** A line that is in view, as it was last laid out. Its node lasts until it is edited or leaves the view. */
record ShownLine(int index, Span span, TextFlow node, double y, double height) {}
