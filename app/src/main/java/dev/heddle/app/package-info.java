/** The entry point, and what the window and the command line share. */
@NullMarked
package dev.heddle.app;

import org.jspecify.annotations.NullMarked;
