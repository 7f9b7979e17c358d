/** What an experiment's run emits, and the journal that is made of it. */
@NullMarked
package dev.heddle.experiment.journal;

import org.jspecify.annotations.NullMarked;
