package dev.heddle.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.app.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.application.Platform;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import org.junit.jupiter.api.Test;

class GeneratedWindowTest extends Ide {
    private static final String BOOK = """
            book shop v1
            unit u
            account till : u
              at least 0 refused as empty
            account world : u outside
            transfer put(k: string, n: u)
              key k
              move n from world to till
            transfer take(k: string, n: u)
              key k
              move n from till to world
            """;
    private static final String PAST = "take.do would take till to -1, below ‘at least 0’";

    private String title() {
        return ((MenuButton) stage.getScene().lookup("#scenario")).getText();
    }

    private void choose(String row) {
        eventually(() -> assertThat(words(".trials")).contains(row));
        robot.clickOn(row);
    }

    private void saveAs(int item, String name) {
        Platform.runLater(() -> ((MenuButton) stage.getScene().lookup("#save-generated"))
                .getItems()
                .get(item)
                .fire());
        eventually(() -> assertThat(robot.lookup("#answer").tryQuery()).isPresent());
        robot.interact(() -> robot.lookup("#answer").queryTextInputControl().setText(name));
        robot.interact(() -> robot.lookup(".dialog-pane .button").queryAllAs(Button.class).stream()
                .filter(Button::isDefaultButton)
                .forEach(Button::fire));
    }

    @Test
    void aGeneratedScenarioOpensInTheStepperAndFollowsEditsOfItsBook() throws IOException {
        openScratch("shop.book", BOOK);
        eventually(() -> assertThat(title()).isEqualTo("bound: take.do takes till to 1, one above ‘at least 0’"));
        choose(PAST);
        eventually(() -> assertThat(words("#step-card")).contains("2 posted - 0 held - 3 < at least 0"));

        typeOver("least 0", "least x");
        eventually(() -> {
            assertThat(words("#generated-state")).containsExactly("stale");
            assertThat(words("#completeness")).containsExactly("stale");
            assertThat(words("#generated")).contains(PAST);
        });
        typeOver("least x", "least 5");
        eventually(() -> {
            assertThat(words("#generated-state")).isEmpty();
            assertThat(words("#generated")).contains("take.do would take till to 4, below ‘at least 5’");
            assertThat(words("#step-card")).contains("7 posted - 0 held - 3 < at least 5");
        });

        robot.clickOn("REFUSALS");
        choose("key_conflict");
        eventually(() -> assertThat(title()).endsWith(".do refused with key_conflict"));
    }

    @Test
    void savingMakesAFileThatRunsAndNeverReplacesOne() throws IOException {
        Path book = openScratch("shop.book", BOOK);
        Path taken = Files.writeString(book.resolveSibling("taken.json"), "{}");
        choose(PAST);
        saveAs(1, "taken");
        eventually(
                () -> assertThat(robot.lookup("Cannot create taken").tryQuery()).isPresent());
        press("Close");
        assertThat(taken).hasContent("{}");

        saveAs(0, "one");
        eventually(() -> assertThat(code().text()).contains("below `at least 0`"));
        robot.interact(() -> window.viewProperty().get().orElseThrow().editors.open(book));
        saveAs(1, "all.json");
        eventually(() -> assertThat(book.resolveSibling("all.json")).isNotEmptyFile());
        Cli ran = Cli.run(book.getParent(), "run", "all.json", "--summary", "--format", "json");
        assertThat(ran.json()).hasSize(9);
    }

    @Test
    void aWarningsExampleOpensFromProblemsThoughItsBookIsNotOpen() throws IOException {
        Files.writeString(
                Files.createDirectories(home.resolve("scratch")).resolve("shop.book"),
                BOOK.replace("  move n from world", "  move 1 from till to world\n  move n from world"));
        openScratch("notes.txt", "");
        press("Example");
        eventually(() -> {
            assertThat(title()).startsWith("W103: move 1 takes from ‘till’");
            assertThat(words("#step-card")).contains("0 posted - 0 held - 1 < at least 0");
        });
        typeOver("  move 1 from till to world", " ");
        eventually(() -> assertThat(title()).startsWith("bound: "));
    }
}
