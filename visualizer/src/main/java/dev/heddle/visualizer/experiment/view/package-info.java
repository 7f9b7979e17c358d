/** The views of an experiment's run. */
@NullMarked
package dev.heddle.visualizer.experiment.view;

import org.jspecify.annotations.NullMarked;
