/** What a kind of file may hold, declared once for validation, completion, help and forms. */
@NullMarked
package dev.heddle.schema;

import org.jspecify.annotations.NullMarked;
