/** The visual editor's views. */
@NullMarked
package dev.heddle.editor.visual.view;

import org.jspecify.annotations.NullMarked;
