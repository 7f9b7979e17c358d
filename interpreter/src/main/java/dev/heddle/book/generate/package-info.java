/** Finds calls that show how a book behaves, by playing them: its scenarios, its refusals and its warnings' examples. */
@NullMarked
package dev.heddle.book.generate;

import org.jspecify.annotations.NullMarked;
