/** Running scenarios. The engine emits events, and is given its clock and its processes. */
@NullMarked
package dev.heddle.scenario.run;

import org.jspecify.annotations.NullMarked;
