/** Changes to a file's tree, made as the least change to its text. */
@NullMarked
package dev.heddle.editor.edit;

import org.jspecify.annotations.NullMarked;
