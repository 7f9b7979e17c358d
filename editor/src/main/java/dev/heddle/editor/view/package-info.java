/** The code view. */
@NullMarked
package dev.heddle.editor.view;

import org.jspecify.annotations.NullMarked;
