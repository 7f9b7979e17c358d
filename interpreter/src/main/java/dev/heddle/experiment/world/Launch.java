package dev.heddle.experiment.world;

import dev.heddle.experiment.Experiment;
import dev.heddle.experiment.Placeholders;
import dev.heddle.experiment.journal.ExperimentEvent;
import dev.heddle.experiment.journal.ExperimentRecord;
import dev.heddle.experiment.journal.Journal;
import dev.heddle.experiment.run.ExperimentRun;
import dev.heddle.experiment.run.RunOptions;
import dev.heddle.source.Words;
import dev.heddle.telemetry.Traces;
import dev.heddle.time.Halt;
import dev.heddle.time.Timekeeper;
import dev.heddle.value.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * An experiment with its placeholders filled, and the place where it is to run.
 *
 * @param folder the working folder
 * @param launcher how a child process can start Heddle
 */
public record Launch(Placeholders.Filled filled, Path folder, Map<String, String> environment, String launcher) {
    /** Its file must have no errors. */
    public Experiment experiment() {
        return filled.file().experiment().orElseThrow();
    }

    private Machine machine(Timekeeper time, Consumer<ExperimentEvent> listener) {
        Map<String, String> variables = new HashMap<>(filled.variables());
        variables.put("HEDDLE", launcher);
        variables.put("HEDDLE_DIR", String.valueOf(filled.file().source().path().getParent()));
        return new Machine(
                folder,
                environment,
                variables,
                time,
                text -> listener.accept(new ExperimentEvent.Warned(Journal.nanos(time.now()), text)));
    }

    /** The journal is handed over before spans are waited for. */
    public void run(
            RunOptions options,
            Timekeeper time,
            Halt halt,
            Consumer<ExperimentEvent> listener,
            Consumer<ExperimentRecord> onJournal) {
        Traces traces = Traces.of(environment);
        Consumer<ExperimentEvent> inTurn = inTurn(listener);
        try (Machine machine = machine(time, inTurn)) {
            machine.warmUpFor(experiment());
            onJournal.accept(
                    new ExperimentRun(experiment(), filled.secrets(), machine, options, time, traces, halt, inTurn)
                            .run());
        } finally {
            traces.finish()
                    .ifPresent(
                            trouble -> inTurn.accept(new ExperimentEvent.Warned(Journal.nanos(time.now()), trouble)));
        }
    }

    public void rollBack(Timekeeper time, Halt halt, Consumer<ExperimentEvent> listener) {
        try (Machine machine = machine(time, listener)) {
            ExperimentRun.rollBack(experiment(), filled.secrets(), machine, time, halt, listener);
        }
    }

    private static Consumer<ExperimentEvent> inTurn(Consumer<ExperimentEvent> listener) {
        Object turn = new Object();
        return event -> {
            synchronized (turn) {
                listener.accept(event);
            }
        };
    }

    /** What a run would do, a line for each thing. */
    public List<String> plan(RunOptions options) {
        Experiment experiment = experiment();
        boolean whole = options.baselineMode() != RunOptions.BaselineMode.ONLY;
        List<String> lines = new ArrayList<>();
        Optional.ofNullable(experiment.estimate())
                .ifPresent(estimate -> lines.add("estimate: " + estimate.expectedOutcome()));
        section(
                lines,
                "controls",
                experiment.controls().stream()
                        .map(control -> control.name()
                                + (control.safeguard() ? " (safeguard): " : ": ")
                                + control.means().words()));
        Optional.ofNullable(experiment.load())
                .filter(_ -> whole)
                .ifPresent(load -> lines.add(
                        "load: " + load.tool() + " " + load.script() + ", " + Words.count(load.vus(), "user")));
        Optional.ofNullable(experiment.baseline())
                .filter(_ -> options.baselineMode() != RunOptions.BaselineMode.SKIP)
                .ifPresent(baseline -> lines.add("baseline: " + baseline.method() + " for "
                        + Values.text(Values.of(baseline.durationS())) + " s"));
        section(
                lines,
                "hypothesis: " + experiment.hypothesis(),
                experiment.probes().stream().map(Launch::words));
        if (whole) {
            section(lines, "guards", experiment.guards().stream().map(guard -> words(guard.probe())));
            section(lines, "method", experiment.method().stream().map(Launch::words));
            section(
                    lines,
                    "rollbacks, " + options.rollback(),
                    experiment.rollbacks().stream().map(Launch::words));
        }
        return lines.stream().map(filled.secrets()::mask).map(Words::printable).toList();
    }

    private static void section(List<String> lines, String heading, Stream<String> content) {
        List<String> items = content.toList();
        if (!items.isEmpty()) {
            lines.add(heading);
            items.forEach(item -> lines.add("  " + item));
        }
    }

    private static String words(Experiment.Activity activity) {
        return activity.name()
                + (activity.background() ? " (background): " : ": ")
                + activity.means().words()
                + activity.tolerance()
                        .map(tolerance -> "  [" + tolerance.words() + "]")
                        .orElse("");
    }
}
