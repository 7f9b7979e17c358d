/** The crash harness: a plain library with no dependencies, for anybody's tests. Start at {@link dev.heddle.crash.CrashHarness}. */
@NullMarked
package dev.heddle.crash;

import org.jspecify.annotations.NullMarked;
