/** A scenario run as a timeline, a chart and rows, and the view model over them. No controls. */
@NullMarked
package dev.heddle.visualizer.run;

import org.jspecify.annotations.NullMarked;
