package dev.heddle.app.window;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.app.cli.OwnProviderTest;
import org.junit.jupiter.api.Test;

class ProviderWindowTest extends Ide {
    @Test
    void aProviderFromAJarGetsAFormAndRuns() throws Exception {
        OwnProviderTest.install(OwnProviderTest.fromGuide("java"), home.resolve("work"), home);
        openScratch("s.yml", OwnProviderTest.fromGuide("yaml"));
        eventually(() -> assertThat(
                        robot.lookup("#visual").query().getParent().getParent().isVisible())
                .isTrue());
        robot.clickOn("#visual");
        eventually(() -> assertThat(words("#card-0-method-0-steps-0")).contains("ballast.fill"));
        robot.clickOn("#card-0-method-0-steps-0 .name");
        eventually(() -> assertThat(
                        robot.lookup("#field-megabytes").queryTextInputControl().getText())
                .isEqualTo("2"));
        runAndTrust();
        eventually(() -> assertThat(home.resolve("scratch/heddle-out/results.json"))
                .content(UTF_8)
                .contains("PASSED", "ballast.free"));
    }
}
