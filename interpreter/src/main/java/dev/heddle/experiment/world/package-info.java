/** What experiments really do: processes, plugins, HTTP, SSH and load. */
@NullMarked
package dev.heddle.experiment.world;

import org.jspecify.annotations.NullMarked;
