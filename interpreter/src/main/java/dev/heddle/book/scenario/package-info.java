/** Book scenarios: their steps and expectations, read from JSON or YAML against a book. */
@NullMarked
package dev.heddle.book.scenario;

import org.jspecify.annotations.NullMarked;
