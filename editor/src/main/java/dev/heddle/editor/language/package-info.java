/** Language services, as plain functions of text. No JavaFX. */
@NullMarked
package dev.heddle.editor.language;

import org.jspecify.annotations.NullMarked;
