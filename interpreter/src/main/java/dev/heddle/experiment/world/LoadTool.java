package dev.heddle.experiment.world;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heddle.experiment.Experiment;
import dev.heddle.experiment.journal.Journal;
import dev.heddle.experiment.run.World;
import dev.heddle.process.Capture;
import dev.heddle.process.Child;
import dev.heddle.process.Command;
import dev.heddle.process.Signal;
import dev.heddle.provider.Surroundings;
import dev.heddle.source.Disk;
import dev.heddle.time.Cancellation;
import dev.heddle.time.Timekeeper;
import dev.heddle.value.Spread;
import dev.heddle.value.StepFailure;
import dev.heddle.value.Values;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** k6 or JMeter, running beside an experiment. */
final class LoadTool implements World.Traffic {
    private static final int STOP_LIMIT_S = 15;
    private static final int K6_THRESHOLDS_FAILED = 99;

    private record Metrics(
            @Nullable Double throughput,
            @Nullable Double p50,
            @Nullable Double p95,
            @Nullable Double p99,
            @Nullable Double errorRate,
            @Nullable Long total) {
        static final Metrics NONE = new Metrics(null, null, null, null, null, null);

        boolean exceed(String threshold, double limit) {
            Double measured = switch (threshold.substring(Math.max(0, threshold.lastIndexOf('_')))) {
                case "_p50" -> p50;
                case "_p95" -> p95;
                case "_p99" -> p99;
                case "_rate" -> errorRate;
                default -> null;
            };
            return measured != null && measured > limit;
        }
    }

    private final Experiment.Load load;
    private final Timekeeper time;
    private final Capture errors = new Capture();
    private final Path results;
    private final Child child;
    private final long startNs;
    private final CompletableFuture<Long> endNs;

    LoadTool(Experiment.Load load, Path tool, Surroundings surroundings) throws StepFailure {
        this.load = load;
        this.time = surroundings.time();
        if (!load.script().contains("://") && !Files.isRegularFile(surroundings.resolve(load.script()))) {
            throw new StepFailure(load.script() + " does not exist");
        }
        String seconds = Values.decimal(load.durationS());
        try {
            results = Files.createTempDirectory("heddle-load").resolve(isK6() ? "summary.json" : "results.csv");
            List<String> words = isK6()
                    ? List.of(
                            tool.toString(),
                            "run",
                            "--vus",
                            Integer.toString(load.vus()),
                            "--duration",
                            seconds + "s",
                            "--summary-export",
                            results.toString(),
                            "--summary-trend-stats",
                            "med,p(95),p(99)",
                            load.script())
                    : List.of(
                            tool.toString(),
                            "-n",
                            "-t",
                            load.script(),
                            "-l",
                            results.toString(),
                            "-Jthreads=" + load.vus(),
                            "-Jduration=" + seconds);
            startNs = Journal.nanos(time.now());
            child = surroundings
                    .children()
                    .start(
                            new Command(words, surroundings.folder(), Map.of("K6_NO_USAGE_REPORT", "true")),
                            isK6() ? OutputStream.nullOutputStream() : errors,
                            errors);
        } catch (IOException e) {
            throw new StepFailure(Disk.reason(e));
        }
        child.closeInput();
        endNs = child.exit().thenApply(_ -> Journal.nanos(surroundings.time().now()));
    }

    private boolean isK6() {
        return load.tool().equals("k6");
    }

    private boolean failedItsOwnThresholds() {
        return isK6() && child.exit().getNow(0) == K6_THRESHOLDS_FAILED;
    }

    @Override
    public Optional<String> failure() {
        int code = child.exit().getNow(0);
        if (code == 0 || failedItsOwnThresholds()) {
            return Optional.empty();
        }
        child.drainedWithin(Duration.ofSeconds(1)).join();
        return Optional.of(load.tool() + " exited with code " + code
                + errors.text()
                        .strip()
                        .lines()
                        .reduce((_, later) -> later)
                        .map(line -> ": " + line)
                        .orElse(""));
    }

    @Override
    public Journal.Load stop(Cancellation impatience) {
        if (!child.exit().isDone()) {
            child.signal(Signal.INT);
            try (Cancellation limited = impatience.within(STOP_LIMIT_S, "", time)) {
                limited.await(child.exit());
            }
        }
        child.kill();
        long end = endNs.join();
        Metrics metrics = collect(Journal.seconds(startNs, end));
        boolean met = !failedItsOwnThresholds()
                && !(metrics.equals(Metrics.NONE) && !load.thresholds().isEmpty())
                && load.thresholds().entrySet().stream()
                        .noneMatch(limit -> metrics.exceed(limit.getKey(), limit.getValue()));
        return new Journal.Load(
                load.tool(),
                startNs,
                end,
                Journal.seconds(startNs, end),
                load.vus(),
                metrics.throughput(),
                metrics.p50(),
                metrics.p95(),
                metrics.p99(),
                metrics.errorRate(),
                metrics.total(),
                met);
    }

    private Metrics collect(double seconds) {
        try {
            return isK6()
                    ? ofK6(requireNonNullElse(Values.parse(Files.readString(results)), Values.NULL)
                            .path("metrics"))
                    : ofJMeter(seconds);
        } catch (IOException | UncheckedIOException e) {
            return Metrics.NONE;
        } finally {
            Disk.deleteTree(requireNonNull(results.getParent()));
        }
    }

    private static Metrics ofK6(JsonNode metrics) {
        JsonNode times = metrics.path("iteration_duration");
        JsonNode count = metrics.path("iterations").path("count");
        double failed = metrics.path("checks").path("fails").asDouble(0);
        double checks = failed + metrics.path("checks").path("passes").asDouble(0);
        return new Metrics(
                number(metrics.path("iterations").path("rate")),
                number(times.path("med")),
                number(times.path("p(95)")),
                number(times.path("p(99)")),
                checks > 0
                        ? Double.valueOf(failed / checks)
                        : number(metrics.path("http_req_failed").path("value")),
                count.isNumber() ? Long.valueOf(count.asLong()) : null);
    }

    private static @Nullable Double number(JsonNode value) {
        return value.isNumber() ? Double.valueOf(value.doubleValue()) : null;
    }

    private Metrics ofJMeter(double seconds) throws IOException {
        DoubleStream.Builder elapsed = DoubleStream.builder();
        long failed = 0;
        try (CSVParser rows = CSVParser.parse(
                results,
                StandardCharsets.ISO_8859_1,
                CSVFormat.DEFAULT
                        .builder()
                        .setHeader()
                        .setAllowMissingColumnNames(true)
                        .setLenientEof(true)
                        .get())) {
            for (CSVRecord row : rows) {
                // A tool that was stopped may leave half a row.
                if (row.isSet("success")
                        && row.isSet("elapsed")
                        && row.get("elapsed").matches("[0-9]{1,15}")) {
                    elapsed.add(Double.parseDouble(row.get("elapsed")));
                    failed += row.get("success").equals("true") ? 0 : 1;
                }
            }
        }
        Spread spread = new Spread(elapsed.build());
        return spread.count() == 0
                ? Metrics.NONE
                : new Metrics(
                        spread.count() / seconds,
                        spread.percentile(50),
                        spread.percentile(95),
                        spread.percentile(99),
                        (double) failed / spread.count(),
                        (long) spread.count());
    }
}
