/** The engine that runs an experiment. */
@NullMarked
package dev.heddle.experiment.run;

import org.jspecify.annotations.NullMarked;
