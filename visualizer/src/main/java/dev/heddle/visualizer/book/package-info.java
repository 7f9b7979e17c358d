/** A book as a picture. */
@NullMarked
package dev.heddle.visualizer.book;

import org.jspecify.annotations.NullMarked;
