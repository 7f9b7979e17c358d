package dev.heddle.app.window;

import dev.heddle.app.home.Example;
import dev.heddle.app.home.Home;
import dev.heddle.load.FileKind;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Shows the welcome page and an example of each kind with no display, for an AOT cache to record. */
public final class WindowTraining {
    /** Time for a page's background work. If it is too short, the cache only holds less. */
    private static final Duration GLANCE = Duration.ofMillis(500);

    private WindowTraining() {}

    public static void run(Home home) {
        System.setProperty("glass.platform", "Headless");
        System.setProperty("prism.order", "sw");
        MainWindow window = CompletableFuture.supplyAsync(
                        () -> {
                            MainWindow opened = new MainWindow(new Stage(), home);
                            opened.start(List.of());
                            return opened;
                        },
                        Platform::startup)
                .join();
        Executor later =
                CompletableFuture.delayedExecutor(GLANCE.toMillis(), TimeUnit.MILLISECONDS, Platform::runLater);
        Set<FileKind> shown = EnumSet.noneOf(FileKind.class);
        for (Example example : Example.ALL) {
            if (shown.add(example.kind())) {
                CompletableFuture.runAsync(() -> window.openExample(example), later)
                        .join();
            }
        }
        CompletableFuture.runAsync(window::quit, later).join();
    }
}
