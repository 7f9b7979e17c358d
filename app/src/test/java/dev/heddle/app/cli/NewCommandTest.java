package dev.heddle.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.app.home.Starter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NewCommandTest {
    @TempDir
    Path folder;

    @Test
    void aNewWorkspacePassesAndIsNeverOverwritten() throws IOException {
        assertThat(Cli.run(folder, "new", "my work").exit()).isZero();
        assertThat(Cli.run(folder, "check", "my work").out()).contains("5 files checked: 0 errors, 0 warnings");
        Cli run = Cli.run(folder, "run", "my work");
        assertThat(run.exit()).as(run.out() + run.err()).isZero();
        assertThat(run.out()).contains("2 possible outcomes", "PASSED", "crash: PASS", "COMPLETED");
        Files.writeString(folder.resolve("my work/shop.book"), "mine");
        Files.delete(folder.resolve("my work/race.yaml"));
        assertThat(Cli.run(folder, "new", "my work").exit()).isEqualTo(2);
        assertThat(folder.resolve("my work/shop.book")).hasContent("mine");
        assertThat(folder.resolve("my work/race.yaml")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "BOOK, 1st: #try.book",
        "RACE, r.json",
        "EXPERIMENT, a: b.yaml",
        "EXPERIMENT, true.toon",
        "PROJECT, null.yml",
        "PROVIDER, [v].yml"
    })
    void aStarterIsSoundUnderAnyName(Starter starter, String name) throws IOException {
        Path book = folder.resolve("shop.book");
        Files.writeString(book, Starter.BOOK.text(book, Optional.empty()));
        Files.writeString(folder.resolve(name), starter.text(folder.resolve(name), Optional.of(Starter.book(book))));
        assertThat(Cli.run(folder, "check", name).out()).endsWith("1 file checked: 0 errors, 0 warnings\n");
    }
}
