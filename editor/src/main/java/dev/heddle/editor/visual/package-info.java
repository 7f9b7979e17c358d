/** The visual editor's model: cards and forms as functions of a file's tree and its declarations. */
@NullMarked
package dev.heddle.editor.visual;

import org.jspecify.annotations.NullMarked;
