/** What a database is sent for a book, and how a real one is held to the interpreter. */
@NullMarked
package dev.heddle.database;

import org.jspecify.annotations.NullMarked;
