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
        eventually(() -> assertThat(words("#event-place")).containsExactly("[2]  event 5 of 7"));
        robot.push(KeyCode.SHORTCUT, KeyCode.DIGIT3).type(KeyCode.HOME).type(KeyCode.RIGHT, 4);
        eventually(() -> assertThat(words(".replay")).contains("fired: 1   lost: charge result", "store: accepted"));
        robot.type(KeyCode.RIGHT);
        eventually(() -> assertThat(words(".replay"))
                .contains("fired: 2   lost: charge result")
                .anyMatch(text ->
                        text.startsWith("‘charge’ fires again: attempt 1 crashed before it stored ‘charge result’")));
        clickDrawn(".attempts", "write charge result");
        eventually(() ->
                assertThat(words("#event-place")).singleElement().asString().startsWith("[2, 1]"));
        robot.type(KeyCode.END);
        eventually(() -> assertThat(words(".replay")).anyMatch(text -> text.endsWith("fired 3 times.")));
    }
}
