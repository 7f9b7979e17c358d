/** Projects, resilience scenarios and composed providers, as they are written. */
@NullMarked
package dev.heddle.scenario;

import org.jspecify.annotations.NullMarked;
