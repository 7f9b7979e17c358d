package dev.heddle.app.workspace;

import static java.util.Objects.requireNonNull;

import dev.heddle.app.home.Launcher;
import dev.heddle.journal.Event;
import dev.heddle.journal.RunListener;
import dev.heddle.load.FileKind;
import dev.heddle.load.LoadedFile;
import dev.heddle.load.Loader;
import dev.heddle.load.RunPlan;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.run.CannotRun;
import dev.heddle.scenario.run.Halt;
import dev.heddle.scenario.run.ProjectRun;
import dev.heddle.source.Problem;
import dev.heddle.source.Source;
import dev.heddle.source.Words;
import dev.heddle.time.Timekeeper;
import dev.heddle.visualizer.run.RunModel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Runs YAML scenarios when the user asks, and keeps the latest run of each. */
public final class LiveRuns {
    private static final long TICK_MS = 80;

    public record Choice(Path file, String name) {
        @Override
        public String toString() {
            return Words.printable(name.isEmpty() ? String.valueOf(file.getFileName()) : name);
        }
    }

    public enum State {
        IDLE,
        RUNNING,
        STOPPING
    }

    /** Something to know of the last run that its timeline does not show; with a place, if an error stopped it. */
    public record Notice(String text, Optional<Problem> place) {}

    private final Workspace workspace;
    private final Executor ui;
    private final Map<Choice, RunModel> latest = new HashMap<>();
    private final ReadOnlyObjectWrapper<List<Choice>> choices = new ReadOnlyObjectWrapper<>(List.of());
    private final ObjectProperty<Optional<Choice>> chosen = new SimpleObjectProperty<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<RunModel>> model = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<State> state = new ReadOnlyObjectWrapper<>(State.IDLE);
    private final ReadOnlyObjectWrapper<Optional<Notice>> notice = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<Path>> reports = new ReadOnlyObjectWrapper<>(Optional.empty());
    private Halt halt = new Halt();

    public LiveRuns(Workspace workspace, Executor ui) {
        this.workspace = workspace;
        this.ui = ui;
        workspace.activeProperty().subscribe((_, _) -> {
            notice.set(Optional.empty());
            update();
        });
        workspace.analysisProperty().subscribe((_, _) -> {
            notice.set(notice.get().filter(now -> now.place().stream().allMatch(this::stillStands)));
            update();
        });
        chosen.subscribe((_, now) -> model.set(now.map(latest::get)));
    }

    /** The scenarios of the active file, or of its whole project if it has none. */
    public ReadOnlyObjectProperty<List<Choice>> choicesProperty() {
        return choices.getReadOnlyProperty();
    }

    public ObjectProperty<Optional<Choice>> chosenProperty() {
        return chosen;
    }

    /** The latest run of the chosen scenario. */
    public ReadOnlyObjectProperty<Optional<RunModel>> modelProperty() {
        return model.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<State> stateProperty() {
        return state.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Optional<Notice>> noticeProperty() {
        return notice.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Optional<Path>> reportsProperty() {
        return reports.getReadOnlyProperty();
    }

    public Optional<RunModel> latest(Choice choice) {
        return Optional.ofNullable(latest.get(choice));
    }

    public List<RunModel> latestIn(Path file) {
        return latest.entrySet().stream()
                .filter(entry -> entry.getKey().file().equals(file))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** Whether the scenario's text has changed since it was run. */
    public boolean isStale(RunModel run) {
        Source source = run.record().started.source();
        return workspace
                .document(source.path())
                .map(Document::text)
                .or(() -> workspace
                        .analysis()
                        .file(source.path())
                        .map(file -> file.source().text()))
                .filter(source.text()::equals)
                .isEmpty();
    }

    private boolean stillStands(Problem problem) {
        return workspace
                .analysis()
                .file(problem.source().path())
                .filter(file -> file.diagnostics().contains(problem.diagnostic()))
                .isPresent();
    }

    private Optional<LoadedFile> activeFile() {
        return workspace
                .active()
                .flatMap(document -> workspace.analysis().file(document.path()))
                .filter(file ->
                        file.content() instanceof LoadedFile.OfResources && file.kind() != FileKind.CRASH_TESTS);
    }

    private static Stream<Resource.Scenario> scenariosIn(LoadedFile file) {
        return file.content() instanceof LoadedFile.OfResources resources
                ? resources.file().all(Resource.Scenario.class).stream()
                : Stream.empty();
    }

    private void update() {
        activeFile().ifPresent(active -> {
            List<Path> files = active.kind() == FileKind.SCENARIOS
                    ? List.of(active.path())
                    : ((LoadedFile.OfResources) active.content()).projectFiles();
            List<Choice> now = files.stream()
                    .flatMap(path -> workspace.analysis().file(path).stream())
                    .flatMap(LiveRuns::scenariosIn)
                    .map(scenario -> new Choice(scenario.source().path(), scenario.name()))
                    .toList();
            choices.set(
                    now.isEmpty() && active.kind() == FileKind.SCENARIOS
                            ? List.of(new Choice(active.path(), ""))
                            : now);
            chosen.set(chosen.get()
                    .filter(choices.get()::contains)
                    .or(() -> choices.get().stream().findFirst()));
        });
    }

    public void chooseAt(Path file, int offset) {
        workspace.analysis().file(file).stream()
                .flatMap(LiveRuns::scenariosIn)
                .filter(scenario -> scenario.head().span().touches(offset))
                .reduce((_, later) -> later)
                .ifPresent(scenario -> chosen.set(Optional.of(new Choice(file, scenario.name()))));
    }

    /** The folder whose commands a run would execute. */
    public Optional<Path> folderToRun() {
        return activeFile()
                .map(file -> ((LoadedFile.OfResources) file.content()).setting().folder());
    }

    /** Runs the text as it is in the editor: the chosen scenario, or all of its project. */
    public void run(boolean wholeProject, boolean dryRun) {
        Choice choice = chosen.get().orElse(null);
        LoadedFile active = activeFile().orElse(null);
        if (choice == null || active == null || state.get() != State.IDLE) {
            return;
        }
        Resource.Project project =
                ((LoadedFile.OfResources) active.content()).setting().project();
        Path target = wholeProject && project != null ? project.source().path() : choice.file();
        Loader loader = new Loader(workspace.texts(), List::of);
        halt = new Halt();
        notice.set(Optional.empty());
        reports.set(Optional.empty());
        state.set(State.RUNNING);
        Feed feed = new Feed(dryRun);
        Halt own = halt;
        Thread.ofPlatform().name("heddle-run").start(() -> {
            try {
                LoadedFile file = loader.load(target);
                List<LoadedFile> files = wholeProject && file.content() instanceof LoadedFile.OfResources resources
                        ? resources.projectFiles().stream().map(loader::load).toList()
                        : List.of(file);
                RunPlan.of(
                                loader,
                                files,
                                (_, scenario) -> wholeProject || scenario.name().equals(choice.name()))
                        .forEach(plan -> execute(plan, feed, own));
            } finally {
                feed.queue.add(() -> state.set(State.IDLE));
            }
        });
        feed.pump();
    }

    private void execute(RunPlan plan, Feed feed, Halt own) {
        Optional<Problem> error = plan.problems().stream()
                .filter(problem -> problem.diagnostic().isError())
                .findFirst();
        if (error.isPresent() || plan.scenarios().isEmpty()) {
            feed.tell(
                    error.map(problem -> "Not run: " + problem.diagnostic().message())
                            .orElse("There is no scenario to run."),
                    error);
            return;
        }
        try (var _ = own.onExit()) {
            var options =
                    new ProjectRun.Options(System.getenv(), Launcher.path(), null, null, feed.dryRun, false, false);
            ProjectRun.Finished finished =
                    ProjectRun.run(plan.setting(), plan.scenarios(), options, feed.time, feed, own);
            feed.queue.add(() -> reports.set(finished.reports()));
            if (!finished.notes().isEmpty()) {
                feed.tell("Note: " + String.join("; ", finished.notes()), Optional.empty());
            }
        } catch (CannotRun e) {
            feed.tell("Not run: " + e.getMessage(), Optional.empty());
        }
    }

    /** The first call goes to teardown, and the second cuts teardown short. */
    public void stop() {
        if (state.get() != State.IDLE) {
            state.set(State.STOPPING);
            Thread.startVirtualThread(halt::request);
        }
    }

    /** Carries a run's events to the UI thread in batches, so that a flood of samples cannot swamp it. */
    private final class Feed implements RunListener {
        final Queue<Runnable> queue = new ConcurrentLinkedQueue<>();
        final Timekeeper time = Timekeeper.system();
        final boolean dryRun;
        private @Nullable RunModel current;

        Feed(boolean dryRun) {
            this.dryRun = dryRun;
        }

        @Override
        public void live(Event event) {
            queue.add(() -> {
                if (event instanceof Event.ScenarioStarted started) {
                    begin(started);
                } else {
                    requireNonNull(current).happened(event);
                }
            });
        }

        @Override
        public void journal(Event event) {
            queue.add(() -> requireNonNull(current).journalled(event));
        }

        void tell(String text, Optional<Problem> place) {
            queue.add(() -> notice.set(Optional.of(new Notice(text, place))));
        }

        private void begin(Event.ScenarioStarted started) {
            publish();
            Choice choice = new Choice(started.source().path(), started.scenario());
            current = new RunModel(started, latest(choice).map(RunModel::record), dryRun);
            latest.put(choice, current);
            chosen.set(Optional.of(choice));
            model.set(Optional.of(current));
        }

        private void publish() {
            if (current != null) {
                current.publish(time.now());
            }
        }

        void pump() {
            for (int waiting = queue.size(); waiting > 0; waiting--) {
                queue.remove().run();
            }
            publish();
            if (state.get() != State.IDLE) {
                CompletableFuture.delayedExecutor(TICK_MS, TimeUnit.MILLISECONDS, ui)
                        .execute(this::pump);
            }
        }
    }
}
