/** The one lazy tree that every kind of exploration is shown through. */
@NullMarked
package dev.heddle.tree;

import org.jspecify.annotations.NullMarked;
