/** The command line. Nothing here loads JavaFX. */
@NullMarked
package dev.heddle.app.cli;

import org.jspecify.annotations.NullMarked;
