package dev.heddle.app.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.heddle.app.cli.Targets.Target;
import dev.heddle.app.home.Launcher;
import dev.heddle.crash.CrashReport;
import dev.heddle.crash.Replay;
import dev.heddle.crashtest.CrashTestRun;
import dev.heddle.crashtest.CrashWords;
import dev.heddle.history.Run;
import dev.heddle.history.RunData;
import dev.heddle.journal.StepVerdict;
import dev.heddle.journal.report.JUnitXml;
import dev.heddle.journal.report.Reports;
import dev.heddle.load.LoadedFile;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.Setting;
import dev.heddle.scenario.run.CannotRun;
import dev.heddle.scenario.run.Conditions;
import dev.heddle.scenario.run.Environment;
import dev.heddle.scenario.run.ProjectRun;
import dev.heddle.source.Disk;
import dev.heddle.source.Source;
import dev.heddle.source.Words;
import dev.heddle.time.Halt;
import dev.heddle.time.Timekeeper;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.JsonNode;

/** Runs crash tests for {@code heddle run}. */
final class CrashRunner {
    static final class Options {
        @Option(
                names = "--seeds",
                paramLabel = "N",
                description = "How many random crash schedules, in place of the file's.")
        @Nullable
        Integer seeds;

        @Option(
                names = "--depth",
                paramLabel = "N",
                description = "Try every schedule of up to N crashes, in place of the file's.")
        @Nullable
        Integer depth;

        @Option(
                names = "--replay",
                paramLabel = "POINTS",
                split = ",",
                description = "Run one crash schedule, such as 2,1, and print its events.")
        @Nullable
        List<Integer> replay;

        void check() throws CannotRun {
            if (requireNonNullElse(seeds, 0) < 0
                    || requireNonNullElse(depth, 0) < 0
                    || requireNonNullElse(depth, 0) > Resource.CrashTest.MAX_DEPTH
                    || (replay != null && replay.stream().anyMatch(point -> point < 1))) {
                throw new CannotRun("--seeds counts from 0, --depth runs from 0 to " + Resource.CrashTest.MAX_DEPTH
                        + ", and the points of --replay count from 1");
            }
        }
    }

    private record Job(Target target, Setting setting, List<Resource.CrashTest> tests) {}

    private final Terminal terminal;
    private final Options options;
    private final ScenarioRunner.Options shared;
    private final Results results;
    private final List<Job> jobs = new ArrayList<>();
    private final List<JUnitXml.Suite> suites = new ArrayList<>();

    CrashRunner(
            Terminal terminal,
            Options options,
            ScenarioRunner.Options shared,
            Results results,
            Selection selection,
            List<Target> targets) {
        this.terminal = terminal;
        this.options = options;
        this.shared = shared;
        this.results = results;
        for (Target target : targets) {
            if (target.file().content() instanceof LoadedFile.OfResources resources) {
                List<Resource.CrashTest> tests = resources.file().all(Resource.CrashTest.class).stream()
                        .filter(test ->
                                selection.wants(test.name(), resources.setting().suiteOf(test), Set.of())
                                        || !test.head().sound())
                        .toList();
                if (!tests.isEmpty()) {
                    jobs.add(new Job(target, resources.setting(), tests));
                }
            }
        }
    }

    boolean isEmpty() {
        return jobs.isEmpty();
    }

    /** Beside scenarios, whose reports have the usual name, the JUnit file gets another. */
    Exit run(Halt halt, boolean besideScenarios) {
        Exit exit = jobs.stream().map(job -> run(job, halt)).reduce(Exit.PASSED, Exit::or);
        if (suites.isEmpty()) {
            return exit;
        }
        Path folder = shared.out != null
                ? terminal.resolve(shared.out)
                : jobs.getFirst().setting().folder().resolve(ProjectRun.DEFAULT_OUTPUT);
        try {
            Reports.writeFile(
                    folder.resolve(besideScenarios ? "crash-junit.xml" : "junit.xml"),
                    out -> JUnitXml.write(suites, out));
            return exit;
        } catch (IOException e) {
            terminal.complain("the report could not be written: " + Disk.reason(e));
            return Exit.COULD_NOT_RUN;
        }
    }

    private Exit run(Job job, Halt halt) {
        LoadedFile file = job.target().file();
        List<LoadedFile> all = job.target().loader().withNeeded(file);
        all.forEach(results::report);
        if (job.tests().stream().anyMatch(test -> !test.head().sound())
                || (!shared.noCheck && all.stream().anyMatch(LoadedFile::hasErrors))) {
            results.suite.couldNotRun(file.path(), all.stream().flatMap(each -> each.problems().stream()));
            return Exit.COULD_NOT_RUN;
        }
        Exit exit = Exit.PASSED;
        List<Consumer<JsonGenerator>> values = new ArrayList<>();
        for (Resource.CrashTest test : job.tests()) {
            if (shared.dryRun && !test.isInMemory()) {
                terminal.complain(test.name() + ": left out of the dry run, since it is all actions");
                results.text(false);
                continue;
            }
            try {
                Map<String, JsonNode> env = Environment.resolve(
                        job.setting(),
                        terminal.environment(),
                        shared.envFile == null ? null : terminal.resolve(shared.envFile));
                CrashTestRun run = new CrashTestRun(
                        test,
                        Conditions.of(job.setting(), env, Launcher.path(), Timekeeper.system(), false, shared.keepUp),
                        halt);
                exit = exit.or(
                        options.replay != null
                                ? replay(test, run.replay(options.replay), values)
                                : verify(
                                        run,
                                        all.stream().map(LoadedFile::source).toList(),
                                        values));
            } catch (CannotRun e) {
                terminal.complain(Words.printable(test.name()) + ": " + e.getMessage());
                suites.add(new JUnitXml.Suite(
                        test.name(),
                        Duration.ZERO,
                        List.of(new JUnitXml.Case(
                                "fires at most once", Duration.ZERO, JUnitXml.Mark.ERROR, e.getMessage()))));
                results.suite.couldNotRun(test.name(), e.getMessage());
                exit = Exit.COULD_NOT_RUN;
            }
        }
        if (results.isJson() && !values.isEmpty()) {
            results.json(
                    file.path(),
                    job.tests().size() == 1
                            ? values.getFirst()
                            : json -> {
                                json.writeStartArray();
                                values.forEach(value -> value.accept(json));
                                json.writeEndArray();
                            });
        }
        return exit;
    }

    private Exit verify(CrashTestRun run, List<Source> sources, List<Consumer<JsonGenerator>> values) throws CannotRun {
        Resource.CrashTest test = run.test();
        long[] runs = {0};
        long every = test.isInMemory() ? 1_000_000 : 1;
        Run.OfCrashTest ran;
        try {
            ran = results.suite
                    .recorder()
                    .crashTest(
                            run,
                            sources,
                            requireNonNullElse(options.seeds, test.seeds()),
                            requireNonNullElse(options.depth, test.depth()),
                            () -> {
                                if (++runs[0] % every == 0) {
                                    terminal.progress("crashing: " + runs[0] + " runs");
                                }
                            });
        } finally {
            terminal.progress("");
        }
        CrashReport report = ran.record().report().orElseThrow();
        StepVerdict verdict = CrashWords.verdict(test.finding(), report);
        String why = CrashWords.why(test.finding(), report);
        values.add(json -> CrashWords.write(json, report, verdict));
        suites.add(RunData.suite(ran));
        if (!results.isJson()) {
            print(report, verdict + (why.isEmpty() ? "" : "  " + why));
        }
        return verdict == StepVerdict.FAIL ? Exit.FAILED : Exit.PASSED;
    }

    private void print(CrashReport report, String verdict) {
        PrintWriter out = results.text(true);
        out.println(Words.printable(report.name()) + ": " + verdict);
        out.println("  " + report.schedules() + " schedules, " + report.sweeps() + " of them the sweep: "
                + Words.count(report.violations(), "violation") + ", " + report.missed() + " missed, "
                + report.inDoubt() + " in doubt, " + report.stuck() + " stuck; fired at most " + report.maxFired());
        CrashReport.Explored explored = report.explored();
        if (explored != null) {
            out.println("  all " + explored.schedules() + " schedules to depth " + explored.depth() + ": "
                    + Words.count(explored.violations(), "violation") + "; fired at most " + explored.maxFired());
        }
        if (report.shortest() != null && !report.shortest().isEmpty()) {
            out.println("  see it with --replay "
                    + report.shortest().stream().map(String::valueOf).collect(joining(",")));
        }
    }

    private Exit replay(Resource.CrashTest test, Replay replay, List<Consumer<JsonGenerator>> values) {
        values.add(json -> CrashWords.write(json, replay));
        if (!results.isJson()) {
            PrintWriter out = results.text(true);
            out.println(Words.printable(test.name()) + " under "
                    + replay.played().schedule() + ": " + CrashWords.ending(replay.played()));
            for (int i = 0; i < replay.attempts().size(); i++) {
                out.println("  attempt " + (i + 1));
                replay.attempts()
                        .get(i)
                        .forEach(event -> out.println(
                                "    " + Words.padded(CrashWords.word(event), 8) + Words.printable(event.name())));
            }
        }
        return replay.played().failed() ? Exit.FAILED : Exit.PASSED;
    }
}
