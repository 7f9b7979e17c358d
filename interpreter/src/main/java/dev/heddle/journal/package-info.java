/** What engines emit, and the record of a run that every view and report is made from. */
@NullMarked
package dev.heddle.journal;

import org.jspecify.annotations.NullMarked;
