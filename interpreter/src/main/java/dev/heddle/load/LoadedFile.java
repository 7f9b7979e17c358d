package dev.heddle.load;

import dev.heddle.book.check.CheckedBook;
import dev.heddle.book.scenario.ScenarioFile;
import dev.heddle.source.Diagnostic;
import dev.heddle.source.Source;
import java.nio.file.Path;
import java.util.List;

/** A file with everything that is wrong with it, and what it means if nothing is. */
public record LoadedFile(
        Source source, FileKind kind, boolean readable, List<Diagnostic> diagnostics, Content content) {
    public sealed interface Content {}

    public record OfBook(CheckedBook book) implements Content {}

    public record OfBookScenarios(ScenarioFile file) implements Content {}

    public record Nothing() implements Content {}

    public Path path() {
        return source.path();
    }

    public boolean hasErrors() {
        return Diagnostic.anyError(diagnostics);
    }

    /** The files of the books that it calls. */
    public List<Path> books() {
        return content instanceof OfBookScenarios(ScenarioFile file) ? file.books() : List.of();
    }
}
