package dev.heddle.app.home;

/** How a child process can start Heddle. */
public final class Launcher {
    private Launcher() {}

    /** Each launcher names itself in a system property. */
    public static String path() {
        return System.getProperty("heddle.launcher", System.getProperty("jpackage.app-path", "heddle"));
    }
}
