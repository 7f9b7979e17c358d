package dev.heddle.app.benchmark;

import dev.heddle.app.home.Launcher;
import dev.heddle.source.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times the launcher on a scenario of one command, among more and more providers that it does not use. */
public final class StartBenchmark {
    private static final int RUNS = 41;
    private static final String HEAD = "apiVersion: heddle/v1\nkind: ";
    private static final String UNUSED = """
              redis: {config: {addr: "127.0.0.1:1"}}
              grpc: {config: {target: "127.0.0.1:1"}}
              prom: {config: {baseUrl: "http://127.0.0.1:1"}}
              toxiproxy: {config: {adminUrl: "http://127.0.0.1:1"}}
              net: {config: {confDir: dns}}
              docker: {config: {bin: "false"}}
            """;

    private StartBenchmark() {}

    /** Arguments are other launchers, such as an earlier release's, to time on the first project. */
    public static void main(String[] args) throws Exception {
        Path folder = Files.createTempDirectory("heddle-benchmark");
        Path plain = project(folder.resolve("plain"), "");
        Path withJars = folder.resolve("home");
        for (int i = 0; i < 20; i++) {
            Path jar = Path.of(org.jspecify.annotations.Nullable.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            Files.copy(
                    jar, Files.createDirectories(withJars.resolve("providers")).resolve(i + ".jar"));
        }
        Map<String, ProcessBuilder> cases = new LinkedHashMap<>();
        cases.put("only exec is listed", run(Launcher.path(), plain, folder));
        cases.put("20 jars in the home folder", run(Launcher.path(), plain, withJars));
        cases.put(
                "six more are listed and never called",
                run(Launcher.path(), project(folder.resolve("listed"), UNUSED), folder));
        for (String other : args) {
            cases.put(other, run(other, plain, folder));
        }
        // In turns, so that other work on the machine falls on all alike.
        Map<String, List<Double>> times = new LinkedHashMap<>();
        Map<String, Long> ticks = new HashMap<>();
        for (int i = 0; i < RUNS; i++) {
            for (Map.Entry<String, ProcessBuilder> each : cases.entrySet()) {
                long ticksBefore = childrenTicks();
                long start = System.nanoTime();
                if (each.getValue().start().waitFor() != 0) {
                    throw new IllegalStateException("the command failed, so its time means nothing");
                }
                times.computeIfAbsent(each.getKey(), _ -> new ArrayList<>()).add((System.nanoTime() - start) / 1e6);
                ticks.merge(each.getKey(), childrenTicks() - ticksBefore, Long::sum);
            }
        }
        times.forEach((what, all) -> {
            Collections.sort(all);
            System.out.printf(
                    Locale.ROOT,
                    "%s: least %.0f ms, median %.0f ms, mean processor time %.0f ms%n",
                    what,
                    all.getFirst(),
                    all.get(RUNS / 2),
                    ticks.get(what) * 10.0 / RUNS);
        });
        Disk.deleteTree(folder);
    }

    /** The processor time of all ended children, in Linux's ticks of 10 ms. Other work on the machine hardly moves it. */
    private static long childrenTicks() throws IOException {
        String stat = Files.readString(Path.of("/proc/self/stat"));
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
        return Long.parseLong(fields[13]) + Long.parseLong(fields[14]);
    }

    private static Path project(Path folder, String providers) throws IOException {
        Files.writeString(
                Files.createDirectories(folder).resolve("project.yml"),
                HEAD + "Project\nname: p\nproviders:\n  exec:\n" + providers);
        Files.writeString(
                folder.resolve("s.yml"),
                HEAD + "Scenario\nname: s\nverify: [{run: exec.run, with: 'true'}]\nteardown: []\n");
        return folder;
    }

    private static ProcessBuilder run(String launcher, Path project, Path home) {
        ProcessBuilder process = new ProcessBuilder(launcher, "run", "s.yml")
                .directory(project.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD);
        process.environment().put("HEDDLE_HOME", home.toString());
        return process;
    }
}
