/** Time and cancellation, which engines are given rather than take. */
@NullMarked
package dev.heddle.time;

import org.jspecify.annotations.NullMarked;
