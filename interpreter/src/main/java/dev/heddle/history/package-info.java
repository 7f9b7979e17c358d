/** Runs of every kind as they are stored, carried and read back. */
@NullMarked
package dev.heddle.history;

import org.jspecify.annotations.NullMarked;
