/** Every order of a book scenario: the search, its outcomes, and the tree over them. */
@NullMarked
package dev.heddle.book.explore;

import org.jspecify.annotations.NullMarked;
