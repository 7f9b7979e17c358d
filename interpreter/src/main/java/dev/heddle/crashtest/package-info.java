/** Crash tests from files: real programs, real calls and users' classes under the harness. */
@NullMarked
package dev.heddle.crashtest;

import org.jspecify.annotations.NullMarked;
