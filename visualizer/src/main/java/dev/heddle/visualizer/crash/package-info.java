/** Crash schedules as a grid, a tree and a replay, and the view model over them. No controls. */
@NullMarked
package dev.heddle.visualizer.crash;

import org.jspecify.annotations.NullMarked;
