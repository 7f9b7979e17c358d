/** Values over time, as a drawing. Nothing here knows what was measured. */
@NullMarked
package dev.heddle.visualizer.chart;

import org.jspecify.annotations.NullMarked;
