/** The rules that scenarios, projects and composed providers must keep. Checking runs nothing. */
@NullMarked
package dev.heddle.scenario.check;

import org.jspecify.annotations.NullMarked;
