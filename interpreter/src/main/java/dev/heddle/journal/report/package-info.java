/** A run as files. Each report is a function of the run's events. */
@NullMarked
package dev.heddle.journal.report;

import org.jspecify.annotations.NullMarked;
