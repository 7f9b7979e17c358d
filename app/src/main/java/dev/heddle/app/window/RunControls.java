package dev.heddle.app.window;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heddle.app.home.SettingsFile;
import dev.heddle.app.workspace.Background;
import dev.heddle.app.workspace.LiveCrashes;
import dev.heddle.app.workspace.LiveExplorations;
import dev.heddle.app.workspace.LiveRace;
import dev.heddle.app.workspace.LiveRuns;
import dev.heddle.app.workspace.RunHistory;
import dev.heddle.app.workspace.Workspace;
import dev.heddle.load.FileKind;
import dev.heddle.load.LoadedFile;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;

/** What Run, Dry run and Stop mean for the active file. */
final class RunControls {
    private final Workspace workspace;
    private final LiveRace race;
    private final LiveRuns runs;
    private final LiveCrashes crashes;
    private final Background background;
    private final RunHistory history;
    private final SettingsFile settings;
    private final Dialogs dialogs;

    /** Whether the results on show are those of YAML scenarios or experiments. A file of no known kind leaves it as it is. */
    final BooleanProperty onScenarios = new SimpleBooleanProperty();

    final BooleanProperty onCrashTests = new SimpleBooleanProperty();
    final LiveExplorations explorations;
    final BooleanBinding onBranches;
    final BooleanBinding onRace;
    final BooleanBinding canRun;
    final BooleanBinding canStop;

    RunControls(
            Workspace workspace,
            LiveRace race,
            LiveRuns runs,
            LiveCrashes crashes,
            Background background,
            RunHistory history,
            SettingsFile settings,
            Dialogs dialogs) {
        this.history = history;
        this.background = background;
        this.crashes = crashes;
        this.explorations = new LiveExplorations(workspace, background, runs, history);
        this.onBranches = onScenarios.and(explorations.hasBranchesProperty());
        this.workspace = workspace;
        this.race = race;
        this.runs = runs;
        this.settings = settings;
        this.dialogs = dialogs;
        Stream.of(workspace.activeProperty(), workspace.analysisProperty())
                .forEach(cause -> cause.subscribe((_, _) -> activeKind()
                        .filter(kind -> kind != FileKind.OTHER)
                        .ifPresent(kind -> {
                            onCrashTests.set(kind == FileKind.CRASH_TESTS);
                            onScenarios.set(kind == FileKind.SCENARIOS
                                    || kind == FileKind.PROJECT
                                    || kind == FileKind.PROVIDER
                                    || kind == FileKind.EXPERIMENT);
                        })));
        canRun = Bindings.createBooleanBinding(
                () -> (onCrashTests.get() || onScenarios.get())
                        ? !isRunning()
                                && (onCrashTests.get()
                                                ? crashes.chosen()
                                                : runs.chosenProperty().get())
                                        .isPresent()
                        : race.status().chosen().isPresent(),
                onScenarios,
                onCrashTests,
                runs.chosenProperty(),
                background.stateProperty(),
                race.statusProperty(),
                crashes.revisionProperty());
        onRace = canRun.and(onScenarios.or(onCrashTests).not());
        canStop = Bindings.createBooleanBinding(
                () -> isRunning() || race.status().running(), background.stateProperty(), race.statusProperty());
    }

    private Optional<FileKind> activeKind() {
        return workspace.activeFile().map(LoadedFile::kind);
    }

    ObservableValue<Boolean> busy() {
        return background.stateProperty().map(_ -> isRunning());
    }

    private boolean isRunning() {
        return background.isBusy();
    }

    /** In a project's own file, Run means all of it. */
    void run() {
        history.close();
        if (onCrashTests.get()) {
            crashes.chosen().filter(_ -> !isRunning()).ifPresent(test -> {
                Path folder = requireNonNull(test.source().path().getParent());
                if (test.isInMemory() || isTrusted(folder)) {
                    crashes.run(settings.get().trusts(folder));
                }
            });
        } else if (onScenarios.get()) {
            start(activeKind().equals(Optional.of(FileKind.PROJECT)), false);
        } else {
            race.runAgain(history.recorder());
        }
    }

    /** A simulation touches nothing, and so needs no trust. */
    void explore() {
        if (!onBranches.get()) {
            dialogs.tell(
                    "Nothing to explore",
                    "Explore tries every order of a YAML scenario's parallel block. Open a scenario that has one.");
        } else if (!isRunning()) {
            runs.folderToRun()
                    .filter(folder -> !explorations.liveProperty().get() || isTrusted(folder))
                    .ifPresent(folder -> {
                        history.close();
                        explorations.explore(settings.get().trusts(folder));
                    });
        }
    }

    void dryRun() {
        start(activeKind().equals(Optional.of(FileKind.PROJECT)), true);
    }

    void runProject() {
        start(true, false);
    }

    private void start(boolean wholeProject, boolean dryRun) {
        history.close();
        if (!isRunning() && runs.folderToRun().filter(this::isTrusted).isPresent()) {
            explorations.forget(wholeProject);
            runs.run(wholeProject, dryRun, plan -> dialogs.showText("What a run would do", String.join("\n", plan)));
        }
    }

    private boolean isTrusted(Path project) {
        if (settings.get().trusts(project)) {
            return true;
        }
        Path folder = project.startsWith(workspace.root()) ? workspace.root() : project;
        int answer = dialogs.ask(
                "Do you trust the folder " + requireNonNullElse(folder.getFileName(), folder) + "?",
                "Scenarios, experiments and crash tests run commands and open connections as you, even in a dry run. Go on only if you trust the files in "
                        + folder + ". You are asked once.",
                "Trust and run");
        if (answer == 0) {
            settings.change(now -> now.trusting(folder));
        }
        return answer == 0;
    }

    void stop() {
        race.stop();
        background.stop();
    }

    /** Stops any run, and acts once its teardown is done. */
    void afterStopping(Runnable action) {
        if (!isRunning()) {
            action.run();
            return;
        }
        AtomicBoolean done = new AtomicBoolean();
        background.stateProperty().subscribe((_, _) -> {
            if (!isRunning() && !done.getAndSet(true)) {
                Platform.runLater(action);
            }
        });
        // Closing the window after Stop must not count as the second Stop, which would cut the cleaning up short.
        if (background.stateProperty().get() == Background.State.RUNNING) {
            stop();
        }
    }
}
