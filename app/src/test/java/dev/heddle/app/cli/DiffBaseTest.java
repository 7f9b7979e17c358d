package dev.heddle.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.process.Children;
import dev.heddle.source.Disk;
import dev.heddle.time.Cancellation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiffBaseTest {
    private static final String BOOK = "my books/the shop.book";
    private static final String TEXT = """
            book shop v1
            unit u
            account till(id: string) : u
              at least 0 refused as empty
            account world : u outside
            transfer put(k: string, id: string, n: u)
              key k
              move n from world to till(id)
            transfer take(t: string, who: string)
              key t
              pending expires after 2 days
              move 1 from till(who) to world
            """;

    @TempDir
    Path root;

    private Path folder;
    private Path book;

    @BeforeEach
    void commitTheBook() throws IOException {
        folder = root.resolve("a repository");
        book = folder.resolve(BOOK);
        Files.createDirectories(book.getParent());
        Files.writeString(book, TEXT);
        git("init -q");
        commit();
    }

    private void git(String words) throws IOException {
        try (Children children = new Children(Map.of("GIT_CONFIG_GLOBAL", "/dev/null"))) {
            Children.Finished git = children.run(
                    dev.heddle.process.Command.shell(
                            "unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE; git " + words, folder, Map.of()),
                    new Cancellation());
            Assumptions.assumeTrue(
                    git.exitCode().orElseThrow() != 127 || System.getenv("CI") != null, "git is not installed");
            assertThat(git.exitCode()).as(git.err()).hasValue(0);
        }
    }

    private void commit() throws IOException {
        git("add -A && git -c user.name=test -c user.email=test@example.com commit -qm book");
    }

    private Cli check(String revision) {
        return Cli.run(folder, "check", "--diff-base=" + revision, "my books");
    }

    @ParameterizedTest(name = "{1} gives {2}")
    @CsvSource(delimiter = '|', textBlock = """
            least 0           | least -5          | 1 | :3:9: error E050: the account `till` has changed since `HEAD`: its lower bound from `at least 0 refused as empty` to `at least -5 refused as empty`
            as empty          | as dry            | 1 | E050: the account `till`
            as empty          | as empty~  at most 9 refused as full | 1 | its upper bound from none to `at most 9
            unit u            | unit u scale 2    | 1 | the account `world` has changed since `HEAD`: its scale from 0 to 2
            : u               | : w               | 1 | its unit from `u` to `w`
            till(id: string)  | till(no: string)  | 1 | its parameters from `(id)` to `(no)`
            u outside         | u~  at least -9 refused as no | 1 | its place from `outside` to inside
            key t             | key t, who        | 1 | :9:10: error E051: the transfer `take` has changed since `HEAD`: its key from `(t)` to `(t, who)`
            who: string       | who: string, x: u | 1 | E051: the transfer `take` has changed since `HEAD`: its parameters
            2 days            | 3 days            | 1 | from `pending expires after 2 days` to `pending expires after 3 days`
            move 1            | move 2            | 1 | its moves from `move 1 from till(who) to world` to `move 2 from
            transfer take     | transfer take2    | 0 | :1:6: warning W107: the transfer `take` is gone
            world             | earth             | 1 | W107: the account `world` is gone
            book shop         | book store        | 0 | W107: the book has been renamed from `shop`
            2 days            | 48 hours~  description "new" # note | 0 | 0 errors, 0 warnings
            """)
    void aChangeThatStoredDataWouldNotSurviveIsReported(String from, String to, int exit, String words)
            throws IOException {
        Files.writeString(book, TEXT.replace(from, to.replace('~', '\n')) + (to.equals(": w") ? "unit w\n" : ""));
        Cli result = check("HEAD");
        assertThat(result.out()).contains(words);
        assertThat(result.exit()).isEqualTo(exit);
    }

    @Test
    void aNewBookPassesAndAMovedOneIsStillCompared() throws IOException {
        Files.writeString(
                book.resolveSibling("new.book"), TEXT.replace("shop", "other").replace("least 0", "least 1"));
        assertThat(check("HEAD").exit()).isZero();
        Files.writeString(Files.move(book, book.resolveSibling("moved.book")), TEXT.replace("least 0", "least 1"));
        assertThat(check("HEAD").out()).contains("moved.book:3:9: error E050", "1 error");
    }

    @Test
    void anOldVersionIsReadInItsOwnEncodingAndFromInsideAHook() throws IOException {
        Files.writeString(book, TEXT.replace("empty", "空").replace("\n", "\r\n"), StandardCharsets.UTF_16);
        commit();
        Files.writeString(book, TEXT);
        assertThat(Cli.run(folder, Map.of("GIT_DIR", ".git"), "check", "--diff-base", "HEAD", "--format", "json", BOOK)
                        .json()
                        .at("/files/0/diagnostics/0/message")
                        .asString())
                .contains("from `at least 0 refused as 空`");
        assertThat(check("HEAD~1").exit()).isZero();
    }

    @Test
    void anOldVersionWithErrorsIsNotComparedAndThatIsSaid() throws IOException {
        Files.writeString(book, TEXT.replace("least 0", "lest 0"));
        commit();
        Files.writeString(book, TEXT);
        assertThat(check("HEAD").err()).contains(BOOK + " is not compared, since it had errors at `HEAD`");
        assertThat(check("HEAD").exit()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"nope", "HEAD~9", "--all", "", "^HEAD", "HEAD..HEAD"})
    void aBadRevisionIsNeverAPass(String revision) {
        Cli result = check(revision);
        assertThat(result.err()).contains("has no revision `" + revision + "`");
        assertThat(result.exit()).isEqualTo(2);
    }

    @Test
    void noRepositoryIsNeverAPass() {
        assertThat(Disk.deleteTree(folder.resolve(".git"))).isTrue();
        Cli result = Cli.run(
                folder, Map.of("GIT_CEILING_DIRECTORIES", root.toString()), "check", "--diff-base", "HEAD", BOOK);
        assertThat(result.err()).contains("git finds no repository for my books");
        assertThat(result.exit()).isEqualTo(2);
    }
}
