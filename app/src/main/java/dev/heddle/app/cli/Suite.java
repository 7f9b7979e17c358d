package dev.heddle.app.cli;

import static java.util.stream.Collectors.joining;

import dev.heddle.history.Recorder;
import dev.heddle.history.Run;
import dev.heddle.history.RunData;
import dev.heddle.history.RunStore;
import dev.heddle.journal.report.JUnitXml;
import dev.heddle.journal.report.Reports;
import dev.heddle.scenario.run.CannotRun;
import dev.heddle.scenario.run.ProjectRun;
import dev.heddle.source.Disk;
import dev.heddle.source.Problem;
import dev.heddle.source.Words;
import dev.heddle.visualizer.report.Export;
import dev.heddle.visualizer.report.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** All that one command ran, for its one summary, its one JUnit file and its one report. */
final class Suite {
    private final Terminal terminal;
    private final List<Run> runs = new ArrayList<>();
    private final List<JUnitXml.Suite> broken = new ArrayList<>();
    private final Set<String> troubles = ConcurrentHashMap.newKeySet();
    private final Recorder recorder;

    Suite(Terminal terminal, RunStore store) {
        this.terminal = terminal;
        this.recorder = new Recorder(store, runs::add, troubles::add);
    }

    Recorder recorder() {
        return recorder;
    }

    List<Run> runs() {
        return Collections.unmodifiableList(runs);
    }

    /** So that what could not run is not missing from the JUnit file, which would look like a pass. */
    void couldNotRun(String name, String why) {
        broken.add(JUnitXml.Suite.ofOne(name, "could not run", Duration.ZERO, JUnitXml.Mark.ERROR, why));
    }

    void couldNotRun(Path file, Stream<Problem> problems) {
        couldNotRun(terminal.shown(file), CannotRun.firstError(problems).orElse("it has errors"));
    }

    /** Whether there is anything beyond what one project's own reports hold. */
    boolean isMoreThanScenarios() {
        return !broken.isEmpty() || runs.stream().anyMatch(run -> !(run instanceof Run.OfScenario));
    }

    boolean isEmpty() {
        return runs.isEmpty() && broken.isEmpty();
    }

    String summary() {
        return "In all, " + Words.count(runs.size() + (long) broken.size(), "run") + ": "
                + Stream.of(Summary.counts(runs), broken.isEmpty() ? "" : broken.size() + " could not run")
                        .filter(part -> !part.isEmpty())
                        .collect(joining(", "));
    }

    void tellOfTroubles() {
        troubles.forEach(trouble -> terminal.complain("warning: " + trouble));
    }

    /** Says whether it could. */
    boolean write(Path folder) {
        try {
            Reports.writeFile(
                    folder.resolve("junit.xml"),
                    out -> JUnitXml.write(
                            Stream.concat(runs.stream().map(RunData::suite), broken.stream())
                                    .toList(),
                            out));
            Disk.writeAtomically(
                    folder.resolve(ProjectRun.HTML_REPORT),
                    Export.html(
                            runs,
                            broken.stream()
                                    .map(suite -> suite.name() + " could not run: "
                                            + suite.cases().getFirst().message())
                                    .toList()));
            terminal.complain("the report is in " + terminal.shown(folder.resolve(ProjectRun.HTML_REPORT)));
            return true;
        } catch (IOException e) {
            terminal.complain("the report could not be written to " + terminal.shown(folder) + ": " + Disk.reason(e));
            return false;
        }
    }
}
