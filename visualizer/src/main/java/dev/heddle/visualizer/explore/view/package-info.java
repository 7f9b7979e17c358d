/** The view of an explored YAML scenario. */
@NullMarked
package dev.heddle.visualizer.explore.view;

import org.jspecify.annotations.NullMarked;
