package dev.heddle.book.check;

import dev.heddle.book.Book;
import dev.heddle.book.generate.Script;
import dev.heddle.book.syntax.BookParser;
import dev.heddle.book.syntax.BookSyntax;
import dev.heddle.source.Diagnostic;
import dev.heddle.source.Source;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What reading a book's text gave.
 *
 * @param book null if there is an error
 * @param examples the calls that bear out each of the warnings W101 to W104
 */
public record CheckedBook(
        BookSyntax syntax, @Nullable Book book, List<Diagnostic> diagnostics, Map<Diagnostic, Script> examples) {
    public static CheckedBook read(Source source) {
        BookSyntax syntax = BookParser.parse(source);
        // A dropped line would make what it declared look undeclared.
        return syntax.errors().isEmpty()
                ? BookChecker.check(syntax)
                : new CheckedBook(syntax, null, syntax.errors(), Map.of());
    }
}
