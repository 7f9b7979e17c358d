/** The values that flow through a scenario, and jq and {@code ${...}} over them. */
@NullMarked
package dev.heddle.value;

import org.jspecify.annotations.NullMarked;
