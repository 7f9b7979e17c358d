package dev.heddle.app.window;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** The JVM's optimising compiler, which is busy for the first minutes. With two cores, a key waits its turn behind it. */
public final class Optimiser {
    private static final int PRIO_PROCESS = 0;
    private static final int NICENESS = 10;

    private Optimiser() {}

    /** On Linux only. The JVM's flag for this would slow the quick compiler too. */
    public static void giveWay() {
        try (DirectoryStream<Path> threads = Files.newDirectoryStream(Path.of("/proc/self/task"))) {
            for (Path thread : threads) {
                if (Files.readString(thread.resolve("comm"), ISO_8859_1).startsWith("C2 Compiler")) {
                    lower(Integer.parseInt(String.valueOf(thread.getFileName())));
                    return;
                }
            }
        } catch (IOException e) {
            // Then it keeps its share, which only costs time.
        }
    }

    @SuppressWarnings("restricted")
    private static void lower(int thread) {
        Linker linker = Linker.nativeLinker();
        MethodHandle setPriority = linker.downcallHandle(
                linker.defaultLookup().findOrThrow("setpriority"),
                FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT));
        try {
            int _ = (int) setPriority.invokeExact(PRIO_PROCESS, thread, NICENESS);
        } catch (Throwable e) {
            throw new LinkageError("setpriority(2) cannot be called", e);
        }
    }
}
