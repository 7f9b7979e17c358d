/** The controls that show a crash test. */
@NullMarked
package dev.heddle.visualizer.crash.view;

import org.jspecify.annotations.NullMarked;
