/** Reports: what each kind of run shows, and the files that it is written as. Nothing here loads JavaFX. */
@NullMarked
package dev.heddle.visualizer.report;

import org.jspecify.annotations.NullMarked;
