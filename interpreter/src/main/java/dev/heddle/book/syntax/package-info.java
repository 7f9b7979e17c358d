/** A book's text as tokens and declarations, before any name is resolved. */
@NullMarked
package dev.heddle.book.syntax;

import org.jspecify.annotations.NullMarked;
