package dev.heddle.app;

import dev.heddle.app.cli.HeddleCommand;
import dev.heddle.app.cli.Terminal;
import dev.heddle.app.cli.WindowOpener;
import dev.heddle.app.home.Home;
import dev.heddle.app.window.WindowLauncher;

/** Wires the command line to the window. JavaFX is loaded only if the window is asked for. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Home home = Home.of(System.getenv());
        WindowOpener window = (paths, onInternalError) -> WindowLauncher.open(home, paths, onInternalError);
        System.exit(HeddleCommand.execute(Terminal.ofProcess(), home, window, args));
    }
}
