package dev.heddle.app.cli;

import static java.util.stream.Collectors.joining;

import dev.heddle.app.cli.Targets.Target;
import dev.heddle.app.home.Home;
import dev.heddle.app.home.SettingsFile;
import dev.heddle.history.RunStore;
import dev.heddle.load.FileKind;
import dev.heddle.scenario.run.CannotRun;
import dev.heddle.scenario.run.ProjectRun;
import dev.heddle.time.Halt;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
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

    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Files or folders.")
    private List<Path> paths = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    private Format format = Format.TEXT;

    @Mixin
    private Selection selection = new Selection();

    @Mixin
    private CommonOptions common = new CommonOptions();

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
    int runExample(Path file, Path out) throws CannotRun {
        common.out = out;
        workspace = home.examples();
        paths = List.of(file);
        return call();
    }

    @Override
    public Integer call() throws CannotRun {
        bookOptions.check(paths, databaseOptions);
        selection.parse();
        crashOptions.check();
        Halt halt = new Halt();
        Exit exit = run(halt);
        return halt.isRequested() && !stoppedAnExperiment ? Interrupts.EXIT_CODE : exit.code;
    }

    private Exit run(Halt halt) throws CannotRun {
        Targets targets = Targets.of(terminal, home.providers(), paths);
        if (databaseOptions.show != null || databaseOptions.on != null) {
            targets = targets.ofBooks("--show and --on are for books and their scenarios");
        }
        // One named file prints its own value. Anything else lists its files, however many there turn out to be.
        boolean single = paths.size() == 1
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
        ScenarioRunner scenarios = new ScenarioRunner(terminal, common, results, selection, targets.files());
        CrashRunner crashes = new CrashRunner(terminal, crashOptions, common, results, selection, targets.files());
        ExperimentRunner experiments =
                new ExperimentRunner(terminal, experimentOptions, common, results, selection, targets.files());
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
            try (var _ = Interrupts.halting(halt, terminal)) {
                exit = exit.or(scenarios.run(halt))
                        .or(crashes.run(halt, !scenarios.projects().isEmpty()))
                        .or(experiments.run(halt));
                stoppedAnExperiment = experiments.wasInterrupted();
            }
        }
        results.finish();
        exit = exit.or(conclude(results, scenarios));
        if (exit == Exit.PASSED && results.isEmpty() && selection.narrows()) {
            terminal.complain("no scenario is selected");
            return exit;
        }
        if (exit == Exit.PASSED && results.isEmpty()) {
            throw new CannotRun(
                    bookOptions.scenario != null
                            ? bookOptions.scenario + " holds no scenario"
                            : "there is nothing to run in "
                                    + paths.stream().map(Path::toString).collect(joining(", "))
                                    + ". Name a scenario file, or use: heddle run NAME.book --scenario FILE");
        }
        return exit;
    }

    /** One project's own reports are already those of all that ran, unless something else did. */
    private Exit conclude(Results results, ScenarioRunner scenarios) {
        Suite suite = results.suite;
        suite.tellOfTroubles();
        Optional<Path> folder =
                paths.stream().map(terminal::resolve).filter(Files::isDirectory).findFirst();
        if (suite.isEmpty()
                || (!suite.isMoreThanScenarios() && scenarios.projects().size() == 1)) {
            return Exit.PASSED;
        }
        if (folder.isPresent() && !results.isJson()) {
            results.text(true).println(suite.summary());
        }
        if (common.out != null) {
            return suite.write(terminal.resolve(common.out)) ? Exit.PASSED : Exit.COULD_NOT_RUN;
        }
        folder.filter(_ -> !suite.runs().isEmpty())
                .ifPresent(own -> suite.write(own.resolve(ProjectRun.DEFAULT_OUTPUT)));
        return Exit.PASSED;
    }
}
