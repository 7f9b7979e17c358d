/** Chaos experiments as they are written, and their rules. */
@NullMarked
package dev.heddle.experiment;

import org.jspecify.annotations.NullMarked;
