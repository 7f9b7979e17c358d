package dev.heddle.app.window;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenderingTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            Linux,    tty,       ,    sw,  true
            Linux,    dri,       ,    ,
            Linux,    nvidiactl, ,    ,
            Linux,    dxg,       ,    ,
            Linux,    tty,       es2, es2,
            Linux,    dri,       sw,  sw,  true
            Mac OS X, tty,       ,    ,
            """)
    void softwareIsChosenOnlyWhereThereIsNoCardAndNoWish(
            String system, String device, String wish, String order, String uncached, @TempDir Path devices)
            throws IOException {
        Files.createFile(devices.resolve(device));
        Properties properties = new Properties();
        properties.setProperty("os.name", system);
        if (wish != null) {
            properties.setProperty("prism.order", wish);
        }
        Rendering.choose(properties, devices);
        assertThat(properties.getProperty("prism.order")).isEqualTo(order);
        assertThat(properties.getProperty("prism.disableRegionCaching")).isEqualTo(uncached);
    }
}
