/** The window: its parts, its commands, and how they are wired to the workspace. */
@NullMarked
package dev.heddle.app.window;

import org.jspecify.annotations.NullMarked;
