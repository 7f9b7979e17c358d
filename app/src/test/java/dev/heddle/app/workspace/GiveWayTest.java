package dev.heddle.app.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GiveWayTest {
    private static final Path THREADS = Path.of("/proc/self/task");
    private static final int NICENESS_AFTER_NAME = 17;
    private static final int LOWEST = 19;

    /** Prints the threads whose niceness has changed. It runs apart, since a priority cannot be raised again. */
    static final class Probe {
        public static void main(String[] args) throws IOException {
            String usual = niceness(Path.of("/proc/self"));
            GiveWay.optimiser();
            GiveWay.pool("check")
                    .submit(() -> IntStream.range(0, 1000).parallel().sum())
                    .quietlyJoin();
            // So that the common pool has a thread, whose priority is looked at too.
            CompletableFuture.runAsync(() -> {}, ForkJoinPool.commonPool()).join();
            try (Stream<Path> threads = Files.list(THREADS)) {
                for (Path thread : threads.toList()) {
                    if (!niceness(thread).equals(usual)) {
                        System.out.println(
                                Files.readString(thread.resolve("comm")).strip() + ": " + niceness(thread));
                    }
                }
            }
        }

        private static String niceness(Path thread) throws IOException {
            String stat = Files.readString(thread.resolve("stat"));
            return stat.substring(stat.lastIndexOf(')')).split(" ", -1)[NICENESS_AFTER_NAME];
        }
    }

    @Test
    void onlyTheOptimiserAndThePoolGiveWay() throws IOException, InterruptedException {
        assumeTrue(Files.isDirectory(THREADS), "only Linux gives a thread a niceness");
        int usual = Integer.parseInt(Probe.niceness(Path.of("/proc/self"))) + 2;
        assumeTrue(usual < LOWEST, "the tests run at the lowest priority");
        int lowered = Math.min(usual + 10, LOWEST);
        Process probe = new ProcessBuilder(List.of(
                        "nice",
                        "-n",
                        "2",
                        ProcessHandle.current().info().command().orElseThrow(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-XX:CICompilerCount=2",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Probe.class.getName()))
                .start();
        assertThat(new String(probe.getInputStream().readAllBytes(), UTF_8).lines())
                .containsOnly("C2 CompilerThre: " + lowered, "check: " + lowered);
        assertThat(probe.waitFor()).isZero();
    }
}
