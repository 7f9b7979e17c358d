package dev.heddle.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.heddle.book.Book;
import dev.heddle.book.check.Changes;
import dev.heddle.book.check.CheckedBook;
import dev.heddle.load.LoadedFile;
import dev.heddle.process.Capture;
import dev.heddle.process.Child;
import dev.heddle.process.Children;
import dev.heddle.process.Command;
import dev.heddle.source.Diagnostic;
import dev.heddle.source.Disk;
import dev.heddle.source.Limits;
import dev.heddle.source.Source;
import dev.heddle.source.Span;
import dev.heddle.source.TextFile;
import dev.heddle.source.Words;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds books to what they were at a git revision. */
final class DiffBase implements AutoCloseable {
    /** Git could not answer. The message is fit to show. */
    private static final class Unanswered extends Exception {
        Unanswered(String message) {
            super(message);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Said(int exit, byte[] out, String err) {
        String line() {
            return new String(out, UTF_8).replaceFirst("\n\\z", "");
        }

        String complaint() {
            return Words.printable(err.lines().findFirst().orElse("git exited with " + exit));
        }
    }

    private static final int NO_SUCH_PROGRAM = 127;
    private static final Pattern BOOK_ENTRY =
            Pattern.compile("100[0-7]{3} blob (\\w+)\t(.*\\.book)", Pattern.DOTALL | Pattern.CASE_INSENSITIVE);

    private final Terminal terminal;
    private final String revision;
    private final Children children;
    private final Map<Path, Path> repositories = new HashMap<>();
    private final Map<Path, Map<String, String>> blobs = new HashMap<>();
    private final Set<String> complaints = new HashSet<>();

    DiffBase(Terminal terminal, String revision) {
        this.terminal = terminal;
        this.revision = revision;
        this.children = new Children(terminal.environment());
    }

    /** False once a book could not be compared for want of git, a repository or the revision. */
    boolean usable() {
        return complaints.isEmpty();
    }

    /** The file, with a diagnostic for each change if it is a sound book. */
    LoadedFile compared(LoadedFile file) {
        if (!(file.content() instanceof LoadedFile.OfBook(CheckedBook checked)) || checked.book() == null) {
            return file;
        }
        Book now = checked.book();
        try {
            Span name = requireNonNull(checked.syntax().name()).span();
            Stream<Diagnostic> changes = earlier(file.path(), now).stream()
                    .flatMap(old -> Changes.between(old, now, name, revision).stream());
            List<Diagnostic> all = Stream.concat(file.diagnostics().stream(), changes)
                    .sorted(Diagnostic.BY_PLACE)
                    .toList();
            return new LoadedFile(file.source(), file.kind(), true, all, file.documents(), file.content());
        } catch (Unanswered e) {
            complain(String.valueOf(e.getMessage()));
        } catch (IOException e) {
            complain("cannot compare " + terminal.shown(file.path()) + ": " + Disk.reason(e));
        }
        return file;
    }

    private void complain(String message) {
        if (complaints.add(message)) {
            terminal.complain("--diff-base: " + message);
        }
    }

    private Optional<Book> earlier(Path given, Book now) throws IOException, Unanswered {
        Path path = given.toRealPath();
        Path top = repository(requireNonNull(path.getParent()));
        Map<String, String> books = booksIn(top);
        String blob = books.get(top.relativize(path).toString());
        if (blob != null) {
            Optional<Book> old = read(top, blob);
            if (old.isEmpty()) {
                terminal.complain(terminal.shown(given) + " is not compared, since it had errors at `"
                        + Words.printable(revision) + "`");
            }
            return old;
        }
        // A file that has only moved is still the same book to a database.
        for (Map.Entry<String, String> other : books.entrySet()) {
            if (!new File(top.toFile(), other.getKey()).exists()) {
                Optional<Book> moved =
                        read(top, other.getValue()).filter(old -> old.name().equals(now.name()));
                if (moved.isPresent()) {
                    return moved;
                }
            }
        }
        return Optional.empty();
    }

    private Path repository(Path folder) throws IOException, Unanswered {
        Path top = repositories.get(folder);
        if (top == null) {
            Said said = git(folder, "rev-parse", "--show-toplevel");
            if (said.exit() != 0) {
                throw new Unanswered(
                        "git finds no repository for " + terminal.shown(folder) + " (" + said.complaint() + ")");
            }
            top = Path.of(said.line()).toRealPath();
            repositories.put(folder, top);
        }
        return top;
    }

    /** The blob of each book at the revision, by its path from the top. */
    private Map<String, String> booksIn(Path top) throws IOException, Unanswered {
        Map<String, String> books = blobs.get(top);
        if (books == null) {
            Said tree = git(top, "rev-parse", "--verify", "--quiet", "--end-of-options", revision + "^{tree}");
            if (tree.exit() != 0 || !tree.line().matches("[0-9a-f]+")) {
                throw new Unanswered("the repository " + terminal.shown(top) + " has no revision `"
                        + Words.printable(revision) + "`. A shallow clone may have to fetch it first.");
            }
            books = new LinkedHashMap<>();
            for (String entry : new String(answer(top, "ls-tree", "-r", "-z", tree.line()), UTF_8).split("\0", -1)) {
                Matcher book = BOOK_ENTRY.matcher(entry);
                if (book.matches()) {
                    books.put(book.group(2), book.group(1));
                }
            }
            blobs.put(top, books);
        }
        return books;
    }

    /** Empty if it was no sound book. */
    private Optional<Book> read(Path top, String blob) throws IOException, Unanswered {
        byte[] bytes = answer(top, "cat-file", "blob", blob);
        if (bytes.length > Limits.MAX_FILE_BYTES) {
            return Optional.empty();
        }
        try {
            return Optional.ofNullable(
                    CheckedBook.read(new Source(top, TextFile.decode(bytes).text()))
                            .book());
        } catch (IOException notText) {
            return Optional.empty();
        }
    }

    private byte[] answer(Path top, String... words) throws IOException, Unanswered {
        Said said = git(top, words);
        if (said.exit() != 0) {
            throw new Unanswered(said.complaint());
        }
        return said.out();
    }

    private Said git(Path folder, String... words) throws IOException, Unanswered {
        // A git hook sets these for its own folder, and they would mislead git in any other.
        List<String> command = new ArrayList<>(List.of("env", "-u", "GIT_DIR", "-u", "GIT_WORK_TREE", "git"));
        command.addAll(List.of(words));
        // As bytes, since a book may be in UTF-16.
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Capture err = new Capture();
        Child child = children.start(new Command(command, folder, Map.of()), out, err);
        child.closeInput();
        int exit = child.exit().join();
        child.drainedWithin(Duration.ofSeconds(5)).join();
        if (exit == NO_SUCH_PROGRAM) {
            throw new Unanswered("git is not installed, or not on the PATH");
        }
        return new Said(exit, out.toByteArray(), err.text());
    }

    @Override
    public void close() {
        children.close();
    }
}
