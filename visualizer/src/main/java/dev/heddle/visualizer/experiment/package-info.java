/** An experiment's run: its view model, its phases and its charts. */
@NullMarked
package dev.heddle.visualizer.experiment;

import org.jspecify.annotations.NullMarked;
