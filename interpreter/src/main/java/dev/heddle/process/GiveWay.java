package dev.heddle.process;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadFactory;

/**
 * Makes a thread give way to those that answer the user. With two cores, a key otherwise waits its turn behind it. Java's
 * own priorities do nothing on Linux, and this does nothing elsewhere.
 */
public final class GiveWay {
    private static final boolean ON_LINUX = System.getProperty("os.name").equals("Linux");
    private static final int THIS_THREAD = 0;

    private GiveWay() {}

    private static final class Native {
        @SuppressWarnings("restricted")
        static final MethodHandle SET_PRIORITY = Linker.nativeLinker()
                .downcallHandle(
                        Linker.nativeLinker().defaultLookup().findOrThrow("setpriority"),
                        FunctionDescriptor.of(
                                ValueLayout.JAVA_INT,
                                ValueLayout.JAVA_INT,
                                ValueLayout.JAVA_INT,
                                ValueLayout.JAVA_INT));
    }

    private static final class Native2 {
        @SuppressWarnings("restricted")
        static final MethodHandle S = Linker.nativeLinker()
                .downcallHandle(
                        Linker.nativeLinker().defaultLookup().findOrThrow("sched_setscheduler"),
                        FunctionDescriptor.of(
                                ValueLayout.JAVA_INT, ValueLayout.JAVA_INT, ValueLayout.JAVA_INT, ValueLayout.ADDRESS));
    }

    /** Daemon threads of this name, for work whose result nobody waits for within a frame. */
    public static ThreadFactory threads(String name) {
        return work -> Thread.ofPlatform().daemon().name(name).unstarted(() -> {
            lower(THIS_THREAD, Integer.getInteger("bg", 0));
            work.run();
        });
    }

    /** The JVM's optimising compiler, which is busy for the first minutes. Its flag for this would slow the quick one too. */
    public static void optimiser() {
        try (DirectoryStream<Path> threads = Files.newDirectoryStream(Path.of("/proc/self/task"))) {
            for (Path thread : threads) {
                if (Files.readString(thread.resolve("comm"), java.nio.charset.StandardCharsets.ISO_8859_1)
                        .startsWith("C2 Compiler")) {
                    lower(Integer.parseInt(String.valueOf(thread.getFileName())), Integer.getInteger("c2", 0));
                    return;
                }
            }
        } catch (IOException e) {
            // Then it keeps its share, which only costs time.
        }
    }

    private static void lower(int thread, int niceness) {
        if (ON_LINUX && niceness > 0) {
            try {
                if (niceness == 99) {
                    int _ = (int)
                            Native2.S.invokeExact(thread, 5, Arena.ofAuto().allocate(64));
                    return;
                }
                int _ = (int) Native.SET_PRIORITY.invokeExact(0, thread, niceness);
            } catch (Throwable e) {
                throw new LinkageError("setpriority(2) cannot be called", e);
            }
        }
    }
}
