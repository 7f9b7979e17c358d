/** What a provider is. Each verb is declared once, and validation, running and the reference all use that. */
@NullMarked
package dev.heddle.provider;

import org.jspecify.annotations.NullMarked;
