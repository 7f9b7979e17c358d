/** The state behind the window: open documents, live checks and live results. No controls. */
@NullMarked
package dev.heddle.app.workspace;

import org.jspecify.annotations.NullMarked;
