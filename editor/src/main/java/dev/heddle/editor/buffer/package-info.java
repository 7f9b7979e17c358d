/** The text that is being edited, with its caret and its undo. It needs no toolkit. */
@NullMarked
package dev.heddle.editor.buffer;

import org.jspecify.annotations.NullMarked;
