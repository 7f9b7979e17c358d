package dev.heddle.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class CrashWindowTest extends Ide {
    @Test
    void theNaiveExampleStepsToItsSecondFiringAndTakesAnotherCrashByAClick() {
        openExample("Charged twice");
        eventually(
                () -> assertThat(stage.getScene().lookup("#run").isDisabled()).isFalse());
        robot.clickOn("#run");
        eventually(() -> assertThat(words("#event-place")).containsExactly("Event 5 of 7"));
        robot.push(KeyCode.SHORTCUT, KeyCode.DIGIT3).type(KeyCode.HOME).type(KeyCode.RIGHT, 4);
        eventually(() -> assertThat(words(".replay"))
                .containsSequence("Fired", "1", "Lost", "charge result", "Store", "accepted"));
        robot.type(KeyCode.RIGHT);
        eventually(() -> assertThat(words(".replay"))
                .containsSequence("Fired", "2", "Lost", "charge result")
                .anyMatch(text ->
                        text.startsWith("‘charge’ fires again: attempt 1 crashed before it stored ‘charge result’")));
        clickDrawn(".attempts", "write charge result");
        eventually(() -> assertThat(words(".schedule")).containsExactly("crash at 2, then at 1"));
        robot.type(KeyCode.END);
        eventually(() -> assertThat(words(".replay")).anyMatch(text -> text.endsWith("fired 3 times.")));

        robot.type(KeyCode.HOME, KeyCode.RIGHT, KeyCode.C);
        eventually(() -> assertThat(words("#schedule-words")).containsExactly("Crash at 1: fired once."));
        robot.type(KeyCode.HOME, KeyCode.RIGHT);
        eventually(() -> assertThat(words("#crash-here")).containsExactly("Remove crash"));
        robot.type(KeyCode.C);
        eventually(() -> assertThat(words("#schedule-words")).containsExactly("No crash: fired once."));
    }
}
