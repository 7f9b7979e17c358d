/** What Heddle keeps for a user outside any workspace. */
@NullMarked
package dev.heddle.app.home;

import org.jspecify.annotations.NullMarked;
