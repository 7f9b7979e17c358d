/** The small controls that every view is built from. */
@NullMarked
package dev.heddle.view;

import org.jspecify.annotations.NullMarked;
