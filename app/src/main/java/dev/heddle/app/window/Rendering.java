package dev.heddle.app.window;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Stream;

/** What JavaFX is told, before it starts, on a machine with no graphics card. What the user has set stays. */
public final class Rendering {
    private static final String ORDER = "prism.order";
    private static final String SOFTWARE = "sw";

    private Rendering() {}

    public static void choose() {
        choose(System.getProperties(), Path.of("/dev"));
    }

    static void choose(Properties properties, Path devices) {
        // Left to look, JavaFX loads Mesa's own software renderer only to turn it down.
        if (properties.getProperty("os.name", "").equals("Linux")
                && Stream.of("dri", "nvidiactl", "dxg").map(devices::resolve).noneMatch(Files::exists)) {
            properties.putIfAbsent(ORDER, SOFTWARE);
        }
        // In software, stretching a kept picture of a background takes longer than filling it.
        if (SOFTWARE.equals(properties.getProperty(ORDER))) {
            properties.putIfAbsent("prism.disableRegionCaching", "true");
        }
    }
}
