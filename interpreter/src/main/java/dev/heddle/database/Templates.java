package dev.heddle.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.heddle.book.Book;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The SQL that is the same for every book. */
final class Templates {
    private Templates() {}

    /** A book's name is letters, digits and {@code _}, so it is safe in a comment, a string and a quoted name. */
    static String filled(String resource, Book book, String name) {
        try (InputStream in = requireNonNull(Templates.class.getResourceAsStream(resource))) {
            return new String(in.readAllBytes(), UTF_8)
                    .replace("\r\n", "\n")
                    .replace("@name@", name)
                    .replace("@book@", book.name())
                    .replace("@version@", Long.toString(book.version()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
