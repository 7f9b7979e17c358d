package dev.heddle.scenario.run;

import dev.heddle.journal.Event;
import dev.heddle.journal.RunListener;
import dev.heddle.journal.RunRecord;
import dev.heddle.journal.Verdict;
import dev.heddle.journal.report.Reports;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.Setting;
import dev.heddle.source.Disk;
import dev.heddle.telemetry.Traces;
import dev.heddle.time.Halt;
import dev.heddle.time.Timekeeper;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run of some of one project's scenarios, one after another, with its ledger and its reports. */
public final class ProjectRun {
    public static final String DEFAULT_OUTPUT = "heddle-out";
    public static final String HTML_REPORT = "report.html";

    /**
     * What the user asked for.
     *
     * @param html the page of all that has run, which is drawn by a module above this one
     */
    public record Options(
            Environment environment,
            @Nullable Path out,
            boolean dryRun,
            boolean keepUp,
            boolean updateLedger,
            Supplier<byte[]> html) {}

    /** The notes say what the verdicts do not: how the ledger differs, or why there are no reports. */
    public record Finished(RunRecord run, int exitCode, Optional<Path> reports, List<String> notes) {}

    private ProjectRun() {}

    public static Finished run(
            Setting setting,
            List<Resource.Scenario> scenarios,
            Options options,
            Timekeeper time,
            RunListener listener,
            Halt halt)
            throws CannotRun {
        Map<String, String> process = options.environment().process();
        boolean keepUp = options.keepUp() || "1".equals(process.get("KEEP_UP"));
        Conditions conditions = options.environment().conditions(setting, time, options.dryRun(), keepUp);
        listener.masksWith(conditions.secrets());
        FindingsLedger ledger = new FindingsLedger(setting.folder());
        RunRecord run = new RunRecord();
        Traces traces =
                Optional.ofNullable(setting.project()).filter(project -> project.exports("otlp", false)).stream()
                        .flatMap(project -> project.exporters().stream())
                        .filter(exporter -> exporter.key().text().equals("otlp"))
                        .findFirst()
                        .map(otlp -> Traces.to(otlp.endpoint(), false, process))
                        .orElse(Traces.NONE);
        ScenarioSpans spans = new ScenarioSpans(traces);
        RunListener recording = new RunListener() {
            @Override
            public void journal(Event event) {
                run.accept(event);
                spans.accept(event);
                listener.journal(event);
            }

            @Override
            public void live(Event event) {
                listener.live(event);
            }
        };
        try (var _ = ProjectLock.take(setting, scenarios.getFirst())) {
            for (Resource.Scenario scenario : scenarios) {
                if (run.scenarios().isEmpty() || !halt.isRequested()) {
                    ScenarioRun.run(scenario, conditions, recording, halt);
                }
            }
            Finished finished = finish(setting, options, run, ledger, halt.isRequested());
            return new Finished(
                    run,
                    finished.exitCode(),
                    finished.reports(),
                    Stream.concat(finished.notes().stream(), traces.finish().stream())
                            .toList());
        }
    }

    private static Finished finish(
            Setting setting, Options options, RunRecord run, FindingsLedger ledger, boolean stopped) {
        // A stopped or a dry run has not reached every finding, so it says nothing about the ledger.
        boolean whole = !stopped && !options.dryRun();
        List<String> notes = new ArrayList<>(whole && !options.updateLedger() ? ledger.drift(run) : List.of());
        Verdict verdict = stopped ? run.verdict().or(Verdict.INCONCLUSIVE) : run.verdict();
        int exitCode = verdict == Verdict.PASSED && !notes.isEmpty() ? Verdict.FAILED.exitCode : verdict.exitCode;
        if (!notes.isEmpty()) {
            notes.add("run with -u to accept the findings as they are now");
        }
        Resource.Project project = setting.project();

        try {
            String dir = project == null || project.outputDir().isEmpty() ? DEFAULT_OUTPUT : project.outputDir();
            Path folder = options.out() != null
                    ? options.out()
                    : setting.folder().resolve(dir).normalize();
            if (whole && options.updateLedger()) {
                ledger.update(run);
            }
            Reports.write(
                    run,
                    exitCode,
                    setting.folder(),
                    folder,
                    exporter -> project == null || project.exports(exporter, true));
            if (project == null || project.exports("html", true)) {
                Disk.writeAtomically(folder.resolve(HTML_REPORT), options.html().get());
            }
            return new Finished(run, exitCode, Optional.of(folder), notes);
        } catch (IOException e) {
            notes.add("the reports could not be written: " + Disk.reason(e));
        } catch (InvalidPathException e) {
            notes.add("the reports could not be written: `output.dir` is not a path");
        }
        return new Finished(run, Verdict.ERRORED.exitCode, Optional.empty(), notes);
    }
}
