/** The controls that show a book race. */
@NullMarked
package dev.heddle.visualizer.race.view;

import org.jspecify.annotations.NullMarked;
