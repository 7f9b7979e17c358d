/** A checked book: its units, account kinds and transfers. */
@NullMarked
package dev.heddle.book;

import org.jspecify.annotations.NullMarked;
