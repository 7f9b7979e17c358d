/** Pictures as plain data, with no toolkit. A layout makes one, and a painter shows it. */
@NullMarked
package dev.heddle.visualizer.drawing;

import org.jspecify.annotations.NullMarked;
