package dev.heddle.app.home;

import dev.heddle.scenario.run.Environment;

/** How a child process can start Heddle. */
public final class Launcher {
    private Launcher() {}

    /** Each launcher names itself in a system property. */
    public static String path() {
        return System.getProperty("heddle.launcher", System.getProperty("jpackage.app-path", "heddle"));
    }

    /** For a run from the window, which has this process's variables and names no other file of them. */
    public static Environment environment() {
        return new Environment(System.getenv(), path(), null);
    }
}
