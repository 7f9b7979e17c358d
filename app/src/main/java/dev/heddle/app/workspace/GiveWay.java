package dev.heddle.app.workspace;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;

/**
 * Lowers the priority of threads that a key would wait behind on two cores. Java's own priorities do nothing on Linux,
 * and this does nothing elsewhere. What such a thread starts inherits its priority, so it must start no user's process.
 */
public final class GiveWay {
    private static final boolean ON_LINUX = System.getProperty("os.name").equals("Linux");
    private static final int PRIO_PROCESS = 0;
    private static final int THIS_THREAD = 0;
    private static final int NICER_BY = 10;

    private GiveWay() {}

    private static final class Native {
        static final MethodHandle GET_PRIORITY = function("getpriority", JAVA_INT, JAVA_INT);
        static final MethodHandle SET_PRIORITY = function("setpriority", JAVA_INT, JAVA_INT, JAVA_INT);

        @SuppressWarnings("restricted")
        private static MethodHandle function(String name, MemoryLayout... arguments) {
            Linker linker = Linker.nativeLinker();
            return linker.downcallHandle(
                    linker.defaultLookup().findOrThrow(name), FunctionDescriptor.of(JAVA_INT, arguments));
        }
    }

    static void thisThread() {
        lower(THIS_THREAD);
    }

    /** Parallel streams in its tasks stay in it. The common pool, which times the runs, must not inherit the priority. */
    static ForkJoinPool pool(String name) {
        ForkJoinPool.ForkJoinWorkerThreadFactory workers = pool -> new ForkJoinWorkerThread(pool) {
            @Override
            protected void onStart() {
                setName(name);
                thisThread();
            }
        };
        return new ForkJoinPool(Runtime.getRuntime().availableProcessors(), workers, null, false);
    }

    /** The JVM's optimising compiler, which is busy for the first minutes. Its flag for this would slow the quick one too. */
    public static void optimiser() {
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

    private static void lower(int thread) {
        if (ON_LINUX) {
            try {
                // From the first thread's, since this one may have inherited a priority that was lowered already.
                int usual = (int) Native.GET_PRIORITY.invokeExact(
                        PRIO_PROCESS, (int) ProcessHandle.current().pid());
                int _ = (int) Native.SET_PRIORITY.invokeExact(PRIO_PROCESS, thread, usual + NICER_BY);
            } catch (Throwable e) {
                throw new LinkageError("setpriority(2) cannot be called", e);
            }
        }
    }
}
