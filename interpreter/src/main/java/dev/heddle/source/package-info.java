/** Text, places in it, diagnostics, and the one positioned tree that JSON and YAML are read into. */
@NullMarked
package dev.heddle.source;

import org.jspecify.annotations.NullMarked;
