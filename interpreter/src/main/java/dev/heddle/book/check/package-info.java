/** Resolves a book's names and checks its rules. */
@NullMarked
package dev.heddle.book.check;

import org.jspecify.annotations.NullMarked;
