/** Tries every order of a YAML scenario's branches, in memory or against the real system. */
@NullMarked
package dev.heddle.scenario.explore;

import org.jspecify.annotations.NullMarked;
