package dev.heddle.app.benchmark;

import dev.heddle.app.home.Home;
import dev.heddle.app.home.Launcher;
import dev.heddle.source.Disk;
import dev.heddle.visualizer.drawing.Ink;
import dev.heddle.visualizer.drawing.Theme;
import java.awt.Color;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * From starting the package until its editor has coloured text on the screen, has taken a key, and has saved it. It is
 * watched from outside, and typed into through the X server.
 */
public final class LaunchBenchmark {
    private static final double BUDGET_MS = 2000;
    private static final long PATIENCE_MS = 60_000;
    private static final int RUNS = 5;
    private static final Rectangle EDITOR = new Rectangle(200, 80, 400, 200);

    private record Start(double colouredMs, double editedMs, double processorMs) {}

    private LaunchBenchmark() {}

    /** The argument is another launcher than the package's. */
    public static void main(String[] args) throws Exception {
        Path launcher = args.length > 0
                ? Path.of(args[0]).toAbsolutePath()
                : Path.of(Launcher.path()).resolveSibling("packaging/target/dist/Heddle/bin/heddle");
        Bench.require(Files.isExecutable(launcher), launcher + " is there; packaging/make --no-installer makes it");
        Robot robot = new Robot();
        robot.mouseMove(EDITOR.x, EDITOR.y);
        Map<String, String> race = Map.of("refunds.book", Sample.REFUNDS, "race.yaml", Sample.race(8, _ -> 100));
        measure(robot, launcher, "a race", race, "race.yaml", BUDGET_MS);
        for (Sample sample : Sample.values()) {
            measure(robot, launcher, sample.file + ", 5,000 lines", sample.files(5_000), sample.file, BUDGET_MS);
        }
        measure(
                robot,
                launcher,
                "shop.yml, 50,000 lines",
                Sample.YAML.files(50_000),
                Sample.YAML.file,
                Figures.NO_BUDGET);
        System.exit(0);
    }

    private static void measure(
            Robot robot, Path launcher, String what, Map<String, String> files, String opened, double budgetMs)
            throws Exception {
        List<Start> starts = new ArrayList<>();
        for (int i = 0; i < RUNS; i++) {
            Path scratch = Files.createTempDirectory("heddle-benchmark");
            Path folder = Files.createDirectories(scratch.resolve("work"));
            for (Map.Entry<String, String> file : files.entrySet()) {
                Files.writeString(folder.resolve(file.getKey()), file.getValue());
            }
            // Most starts are not the first, and have settings to read.
            Home home = new Home(Files.createDirectories(scratch.resolve("home")));
            Files.writeString(home.settings(), "version: 1\ntheme: light\n");
            starts.add(start(robot, launcher, home, folder.resolve(opened)));
            Disk.deleteTree(scratch);
        }
        double edited = Figures.rank(starts, Start::editedMs, 50);
        System.out.printf(
                Locale.ROOT,
                "%-52s median %5.0f ms  %-18s slowest %.0f ms; in colour at %.0f ms; processor time %.0f ms%n",
                "start to a saved key, " + what,
                edited,
                Figures.verdict(edited, budgetMs, "ms"),
                Figures.rank(starts, Start::editedMs, 100),
                Figures.rank(starts, Start::colouredMs, 50),
                Figures.rank(starts, Start::processorMs, 50));
    }

    private static Start start(Robot robot, Path launcher, Home home, Path file) throws Exception {
        ProcessBuilder command = new ProcessBuilder(launcher.toString(), file.toString()).inheritIO();
        command.environment().put("HEDDLE_HOME", home.folder().toString());
        long size = Files.size(file);
        await("the last window has gone", () -> !isColoured(robot));
        long start = System.nanoTime();
        Process heddle = command.start();
        try {
            await("the text is in colour", () -> {
                Bench.require(heddle.isAlive(), "Heddle is running");
                return isColoured(robot);
            });
            double coloured = (System.nanoTime() - start) / 1e6;
            press(robot, KeyEvent.VK_ENTER);
            press(robot, KeyEvent.VK_CONTROL, KeyEvent.VK_S);
            await("the key is saved", () -> Files.size(file) == size + 1);
            return new Start(coloured, (System.nanoTime() - start) / 1e6, (double)
                    heddle.info().totalCpuDuration().orElseThrow().toMillis());
        } finally {
            heddle.destroyForcibly().waitFor();
        }
    }

    private static void await(String what, Callable<Boolean> holds) throws Exception {
        long start = System.nanoTime();
        while (!holds.call()) {
            Bench.require(System.nanoTime() - start < PATIENCE_MS * 1_000_000, what);
            Thread.sleep(20);
        }
    }

    private static void press(Robot robot, int... keys) {
        Arrays.stream(keys).forEach(robot::keyPress);
        Arrays.stream(keys).forEach(robot::keyRelease);
    }

    /** Only highlighting puts the colour of keys and declared names there. */
    private static boolean isColoured(Robot robot) {
        Color wanted = Color.decode(Ink.LANE_1.in(Theme.LIGHT));
        BufferedImage seen = robot.createScreenCapture(EDITOR);
        int alike = 0;
        for (int rgb : seen.getRGB(0, 0, EDITOR.width, EDITOR.height, null, 0, EDITOR.width)) {
            int distance = Math.abs((rgb >> 16 & 255) - wanted.getRed())
                    + Math.abs((rgb >> 8 & 255) - wanted.getGreen())
                    + Math.abs((rgb & 255) - wanted.getBlue());
            alike += distance < 60 ? 1 : 0;
        }
        return alike > 20;
    }
}
