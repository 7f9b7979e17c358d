/** The providers that ship with Heddle. */
@NullMarked
package dev.heddle.provider.builtin;

import org.jspecify.annotations.NullMarked;
