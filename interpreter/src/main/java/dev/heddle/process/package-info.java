/** Child processes, and keeping secrets out of what is shown. */
@NullMarked
package dev.heddle.process;

import org.jspecify.annotations.NullMarked;
