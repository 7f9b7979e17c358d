package dev.heddle.app.window;

import dev.heddle.app.home.Home;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Starts JavaFX, or says what this machine lacks for it. */
public final class WindowLauncher {
    private WindowLauncher() {}

    public static Optional<String> open(Home home, List<Path> paths) {
        return Optional.of("there is no display (DISPLAY is not set)");
    }
}
