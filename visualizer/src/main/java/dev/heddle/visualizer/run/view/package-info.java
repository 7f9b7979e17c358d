/** The controls that show a scenario run. */
@NullMarked
package dev.heddle.visualizer.run.view;

import org.jspecify.annotations.NullMarked;
