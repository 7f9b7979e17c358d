/** A book race as rows and gauges, and the view model over them. No controls. */
@NullMarked
package dev.heddle.visualizer.race;

import org.jspecify.annotations.NullMarked;
