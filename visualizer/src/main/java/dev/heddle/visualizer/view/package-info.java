/** JavaFX views that any kind of result can use. */
@NullMarked
package dev.heddle.visualizer.view;

import org.jspecify.annotations.NullMarked;
