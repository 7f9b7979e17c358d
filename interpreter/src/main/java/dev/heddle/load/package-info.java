/** From a path to a checked file of any kind. The editor and the command line both go through here. */
@NullMarked
package dev.heddle.load;

import org.jspecify.annotations.NullMarked;
