package dev.heddle.app.cli;

import static java.util.stream.Collectors.joining;

import dev.heddle.app.cli.Targets.Target;
import dev.heddle.app.home.Home;
import dev.heddle.app.home.SettingsFile;
import dev.heddle.history.RunStore;
import dev.heddle.load.FileKind;
import dev.heddle.load.Language;
import dev.heddle.scenario.run.CannotRun;
import dev.heddle.scenario.run.ProjectRun;
import dev.heddle.time.Halt;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code heddle run}: finds what to run, and hands each file to the runner of its kind. */
@Command(
        name = "run",
        description = "Runs files, or all files in folders. A book stands for the scenarios beside it that call it.",
        sortOptions = false,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:It ran, and all held.",
            "1:Something failed, or a book has an error.",
            "2:Bad usage, a bad file, or a scenario whose setup broke.",
            "3:Inconclusive: no steady state, or not every order was tried.",
            "130:Stopped by a signal, after teardown. A stopped experiment gives 1."
        })
final class RunCommand implements Callable<Integer> {
    static final int INTERRUPTED = 130;

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Files or folders.")
    private List<Path> paths = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    private Format format = Format.TEXT;

    @Mixin
    private Selection selection = new Selection();

    @Mixin
    private ScenarioRunner.Options scenarioOptions = new ScenarioRunner.Options();

    @Mixin
    private BookRunner.Options bookOptions = new BookRunner.Options();

    @Mixin
    private DatabaseRunner.Options databaseOptions = new DatabaseRunner.Options();

    @Mixin
    private CrashRunner.Options crashOptions = new CrashRunner.Options();

    @Mixin
    private ExperimentRunner.Options experimentOptions = new ExperimentRunner.Options();

    private final Terminal terminal;
    private final Home home;
    private Path workspace;
    private boolean stoppedAnExperiment;

    RunCommand(Terminal terminal, Home home) {
        this.terminal = terminal;
        this.home = home;
        this.workspace = terminal.folder();
    }

    /** It leaves nothing in the current folder, which the user did not ask it to use. */
    int runExample(Path file, Path out) {
        scenarioOptions.out = out;
        workspace = home.examples();
        return run(List.of(file));
    }

    @Override
    public Integer call() {
        if (bookOptions.scenario != null && (paths.size() != 1 || Language.of(paths.getFirst()) != Language.BOOK)) {
            terminal.complain("--scenario goes with one book: heddle run NAME.book --scenario FILE");
            return Exit.COULD_NOT_RUN.code;
        }
        if (bookOptions.maxOutcomes != null && bookOptions.maxOutcomes < 0) {
            terminal.complain("--max-outcomes cannot be negative");
            return Exit.COULD_NOT_RUN.code;
        }
        if (Stream.of(bookOptions.summary, databaseOptions.show != null, databaseOptions.on != null)
                        .filter(given -> given)
                        .count()
                > 1) {
            terminal.complain("give only one of --summary, --show and --on");
            return Exit.COULD_NOT_RUN.code;
        }
        return run(paths);
    }

    private int run(List<Path> given) {
        try {
            selection.parse();
            crashOptions.check();
            Halt halt = new Halt();
            Exit exit = run(given, halt);
            return halt.isRequested() && !stoppedAnExperiment ? INTERRUPTED : exit.code;
        } catch (CannotRun e) {
            terminal.complain(e.getMessage());
            return Exit.COULD_NOT_RUN.code;
        }
    }

    private Exit run(List<Path> given, Halt halt) throws CannotRun {
        Targets targets = Targets.of(terminal, home.providers(), given);
        if (databaseOptions.show != null || databaseOptions.on != null) {
            targets = targets.ofBooks("--show and --on are for books and their scenarios");
        }
        // One named file prints its own value. Anything else lists its files, however many there turn out to be.
        boolean single = given.size() == 1
                && targets.files().stream()
                        .anyMatch(target -> target.named()
                                && (target.file().kind() != FileKind.BOOK || bookOptions.scenario != null));
        Suite suite = new Suite(terminal, new RunStore(workspace, SettingsFile.keepRuns(home.settings())));
        Results results = new Results(terminal, format, single, suite);
        BookRunner books = new BookRunner(
                terminal,
                bookOptions,
                results,
                selection,
                new DatabaseRunner(terminal, databaseOptions, results, halt));
        ScenarioRunner scenarios = new ScenarioRunner(terminal, scenarioOptions, results, selection, targets.files());
        CrashRunner crashes =
                new CrashRunner(terminal, crashOptions, scenarioOptions, results, selection, targets.files());
        ExperimentRunner experiments =
                new ExperimentRunner(terminal, experimentOptions, scenarioOptions, results, selection, targets.files());
        Exit exit = targets.usable() ? Exit.PASSED : Exit.COULD_NOT_RUN;
        for (Target target : targets.files()) {
            if (halt.isRequested()) {
                break;
            }
            exit = exit.or(
                    switch (target.file().kind()) {
                        case BOOK -> books.book(target);
                        case BOOK_SCENARIOS -> books.scenarios(target.file(), target.loader());
                        case SCENARIOS, PROJECT, PROVIDER, CRASH_TESTS, EXPERIMENT -> Exit.PASSED;
                        case OTHER -> {
                            results.report(target.file());
                            suite.couldNotRun(target.file().path(), target.file().problems().stream());
                            yield Exit.COULD_NOT_RUN;
                        }
                    });
        }
        if (exit != Exit.COULD_NOT_RUN && !scenarios.hasErrors()) {
            selection.requireKnownNames();
        }
        if (!scenarios.isEmpty() || !crashes.isEmpty() || !experiments.isEmpty()) {
            try (var _ = new Interrupts(() -> stop(terminal, halt))) {
                exit = exit.or(scenarios.run(halt))
                        .or(crashes.run(halt, scenarios.hasScenarios()))
                        .or(experiments.run(halt));
                stoppedAnExperiment = experiments.wasInterrupted();
            }
        }
        results.finish();
        exit = exit.or(conclude(given, results, scenarios));
        if (exit == Exit.PASSED && results.isEmpty() && selection.narrows()) {
            terminal.complain("no scenario is selected");
            return exit;
        }
        if (exit == Exit.PASSED && results.isEmpty()) {
            terminal.complain(
                    bookOptions.scenario != null
                            ? bookOptions.scenario + " holds no scenario"
                            : "there is nothing to run in "
                                    + given.stream().map(Path::toString).collect(joining(", "))
                                    + ". Name a scenario file, or use: heddle run NAME.book --scenario FILE");
            return Exit.COULD_NOT_RUN;
        }
        return exit;
    }

    /** One project's own reports are already those of all that ran, unless something else did. */
    private Exit conclude(List<Path> given, Results results, ScenarioRunner scenarios) {
        Suite suite = results.suite;
        suite.tellOfTroubles();
        Optional<Path> folder =
                given.stream().map(terminal::resolve).filter(Files::isDirectory).findFirst();
        if (suite.isEmpty() || (!suite.isMoreThanScenarios() && scenarios.projects() == 1)) {
            return Exit.PASSED;
        }
        if (folder.isPresent() && !results.isJson()) {
            results.text(true).println(suite.summary());
        }
        if (scenarioOptions.out != null) {
            return suite.write(terminal.resolve(scenarioOptions.out)) ? Exit.PASSED : Exit.COULD_NOT_RUN;
        }
        folder.filter(_ -> !suite.runs().isEmpty())
                .ifPresent(own -> suite.write(own.resolve(ProjectRun.DEFAULT_OUTPUT)));
        return Exit.PASSED;
    }

    static void stop(Terminal terminal, Halt halt) {
        terminal.err()
                .println(
                        halt.isRequested()
                                ? "\nheddle: cutting teardown short"
                                : "\nheddle: stopping; Ctrl-C again cuts teardown short");
        halt.request();
    }
}
