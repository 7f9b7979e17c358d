/** The small service that the examples break. */
@NullMarked
package dev.heddle.app.demo;

import org.jspecify.annotations.NullMarked;
