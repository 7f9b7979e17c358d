package dev.heddle.process;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** Ends a process and its group if Heddle is killed: a shell that waits on a pipe which only Heddle holds open. */
final class Watchdog {
    /** Most commands are over by then, and are spared the cost of a second process. */
    private static final Duration UNGUARDED = Duration.ofMillis(100);

    private static final String SCRIPT =
            "read -r _ || { kill -s TERM -- $1; kill -s CONT -- $1; sleep 2; kill -s KILL -- $1; }";

    private Watchdog() {}

    /** Gives the exit code. With {@code setsid} the process leads a group, and the watchdog is outside Heddle's. */
    static int guardUntilExit(Process process, Optional<String> setsid) throws InterruptedException {
        if (process.waitFor(UNGUARDED)) {
            return process.exitValue();
        }
        String target = (setsid.isPresent() ? "-" : "") + process.pid();
        try {
            Process watchdog = new ProcessBuilder(
                            Stream.concat(setsid.stream(), Stream.of("sh", "-c", SCRIPT, "heddle-watchdog", target))
                                    .toList())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            process.waitFor();
            // Once the process is gone its id may go to a stranger.
            watchdog.destroyForcibly().waitFor();
        } catch (IOException e) {
            // It runs unguarded.
        }
        return process.waitFor();
    }
}
