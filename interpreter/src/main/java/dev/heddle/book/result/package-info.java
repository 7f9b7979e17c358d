/** An exploration as text and as JSON. */
@NullMarked
package dev.heddle.book.result;

import org.jspecify.annotations.NullMarked;
