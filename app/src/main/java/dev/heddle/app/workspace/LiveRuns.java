package dev.heddle.app.workspace;

import static java.util.Objects.requireNonNull;

import dev.heddle.history.Run;
import dev.heddle.load.FileKind;
import dev.heddle.load.LoadedFile;
import dev.heddle.load.Loader;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.Setting;
import dev.heddle.source.Problem;
import dev.heddle.source.Source;
import dev.heddle.source.Words;
import dev.heddle.visualizer.run.TimedRun;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;

/** Runs YAML scenarios and experiments when the user asks, and keeps the latest run of each. */
public final class LiveRuns {
    /** An experiment has no name here, since it is its file's only one. */
    public record Choice(Path file, String name) {
        @Override
        public String toString() {
            return Words.printable(name.isEmpty() ? String.valueOf(file.getFileName()) : name);
        }
    }

    /** Something to know of the last run that its timeline does not show; with a place, if an error stopped it. */
    public record Notice(String text, Optional<Problem> place) {}

    private final Workspace workspace;
    private final Background background;
    private final RunHistory history;
    private final Map<TimedRun, Run> ended = new WeakHashMap<>();
    private final Map<Choice, TimedRun> latest = new HashMap<>();
    private final List<ExperimentJob> experiments = new ArrayList<>();
    private final ReadOnlyObjectWrapper<List<Choice>> choices = new ReadOnlyObjectWrapper<>(List.of());
    private final ObjectProperty<Optional<Choice>> chosen = new SimpleObjectProperty<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<TimedRun>> model = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<Notice>> notice = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<Path>> reports = new ReadOnlyObjectWrapper<>(Optional.empty());
    private final ObjectProperty<ExperimentSettings> settings = new SimpleObjectProperty<>(ExperimentSettings.DEFAULT);
    private Optional<TimedRun> running = Optional.empty();

    public LiveRuns(Workspace workspace, Background background, RunHistory history) {
        this.history = history;
        this.workspace = workspace;
        this.background = background;
        workspace.activeProperty().subscribe((_, _) -> {
            notice.set(Optional.empty());
            update();
        });
        workspace.analysisProperty().subscribe((_, _) -> {
            notice.set(notice.get().filter(now -> now.place().stream().allMatch(this::stillStands)));
            update();
        });
        chosen.subscribe((_, now) -> model.set(now.map(latest::get)));
        background.onTick(this::publish);
    }

    /** The scenarios of the active file, or of its whole project if it has none. */
    public ReadOnlyObjectProperty<List<Choice>> choicesProperty() {
        return choices.getReadOnlyProperty();
    }

    public ObjectProperty<Optional<Choice>> chosenProperty() {
        return chosen;
    }

    /** The latest run of what is chosen. */
    public ReadOnlyObjectProperty<Optional<TimedRun>> modelProperty() {
        return model.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Optional<Notice>> noticeProperty() {
        return notice.getReadOnlyProperty();
    }

    public ReadOnlyObjectProperty<Optional<Path>> reportsProperty() {
        return reports.getReadOnlyProperty();
    }

    public ObjectProperty<ExperimentSettings> settingsProperty() {
        return settings;
    }

    public Optional<TimedRun> latest(Choice choice) {
        return Optional.ofNullable(latest.get(choice));
    }

    /** The run on show, once it has ended. */
    public Optional<Run> run() {
        return model.get().map(ended::get);
    }

    public List<TimedRun> latestIn(Path file) {
        return latest.entrySet().stream()
                .filter(entry -> entry.getKey().file().equals(file))
                .map(Map.Entry::getValue)
                .toList();
    }

    /** Whether its text has changed since it was run. */
    public boolean isStale(TimedRun run) {
        return !isCurrent(run.source());
    }

    private boolean isCurrent(Source source) {
        return workspace
                .document(source.path())
                .map(Document::text)
                .or(() -> workspace
                        .analysis()
                        .file(source.path())
                        .map(file -> file.source().text()))
                .filter(source.text()::equals)
                .isPresent();
    }

    private boolean stillStands(Problem problem) {
        return workspace
                .analysis()
                .file(problem.source().path())
                .filter(file -> file.diagnostics().contains(problem.diagnostic())
                        || (file.kind() == FileKind.EXPERIMENT && isCurrent(problem.source())))
                .isPresent();
    }

    private Optional<LoadedFile> activeFile() {
        return workspace
                .activeFile()
                .filter(file -> file.kind() == FileKind.EXPERIMENT
                        || (file.setting().isPresent() && file.kind() != FileKind.CRASH_TESTS));
    }

    public boolean isOnExperiment() {
        return chosen.get()
                .flatMap(choice -> workspace.analysis().file(choice.file()))
                .filter(file -> file.kind() == FileKind.EXPERIMENT)
                .isPresent();
    }

    private void update() {
        activeFile().ifPresent(active -> {
            boolean alone = active.kind() == FileKind.SCENARIOS || active.kind() == FileKind.EXPERIMENT;
            List<Path> files =
                    alone ? List.of(active.path()) : ((LoadedFile.OfResources) active.content()).projectFiles();
            List<Choice> now = files.stream()
                    .flatMap(path -> workspace.analysis().file(path).stream())
                    .flatMap(loaded -> loaded.resources(Resource.Scenario.class).stream())
                    .map(scenario -> new Choice(scenario.source().path(), scenario.name()))
                    .toList();
            choices.set(now.isEmpty() && alone ? List.of(new Choice(active.path(), "")) : now);
            chosen.set(chosen.get()
                    .filter(choices.get()::contains)
                    .or(() -> choices.get().stream().findFirst()));
        });
    }

    public void chooseAt(Path file, int offset) {
        workspace.analysis().file(file).stream()
                .flatMap(loaded -> loaded.resources(Resource.Scenario.class).stream())
                .filter(scenario -> scenario.head().span().touches(offset))
                .reduce((_, later) -> later)
                .ifPresent(scenario -> chosen.set(Optional.of(new Choice(file, scenario.name()))));
    }

    /** The folder whose commands a run would execute. */
    public Optional<Path> folderToRun() {
        return activeFile()
                .map(file -> file.setting().map(Setting::folder).orElseGet(() -> workingFolder(file.path())));
    }

    /** The workspace stands for the folder that the command line would be run in. */
    private Path workingFolder(Path experiment) {
        return experiment.startsWith(workspace.root()) ? workspace.root() : requireNonNull(experiment.getParent());
    }

    /**
     * Runs the text as it is in the editor: what is chosen, or all of its project.
     *
     * @param showPlan what a dry run of an experiment does instead
     */
    public void run(boolean wholeProject, boolean dryRun, Consumer<List<String>> showPlan) {
        Choice choice = chosen.get().orElse(null);
        LoadedFile active = activeFile().orElse(null);
        if (choice == null || active == null || background.isBusy()) {
            return;
        }
        notice.set(Optional.empty());
        reports.set(Optional.empty());
        Loader loader = workspace.loader();
        if (active.content() instanceof LoadedFile.OfResources resources) {
            Resource.Project project = resources.setting().project();
            background.start(new ScenarioJob(
                    loader,
                    wholeProject && project != null ? project.source().path() : choice.file(),
                    wholeProject ? Optional.empty() : Optional.of(choice.name()),
                    dryRun,
                    new Receiver(),
                    history.recorder()));
        } else {
            ExperimentJob job = new ExperimentJob(
                    loader,
                    choice,
                    workingFolder(choice.file()),
                    settings.get(),
                    dryRun ? Optional.of(showPlan) : Optional.empty(),
                    new Receiver(),
                    history.recorder());
            experiments.removeIf(old -> latest.values().stream().noneMatch(old::mayHaveLeftAFault));
            experiments.add(job);
            background.start(job);
        }
    }

    /** If the run on show may have left its fault in place, what runs its rollbacks. */
    public Optional<Runnable> rollbacks() {
        return model.get()
                .flatMap(shown -> experiments.stream()
                        .filter(job -> job.mayHaveLeftAFault(shown))
                        .findFirst())
                .map(job -> () -> background.start(job.rollbacks()));
    }

    private void publish() {
        running.ifPresent(run -> run.publish(Instant.now()));
        running = running.filter(_ -> background.isBusy());
    }

    private final class Receiver implements RunReceiver {
        @Override
        public <T extends TimedRun> T begin(Choice choice, Function<Optional<TimedRun>, T> made) {
            publish();
            T run = made.apply(latest(choice));
            running = Optional.of(run);
            latest.put(choice, run);
            chosen.set(Optional.of(choice));
            model.set(running);
            return run;
        }

        @Override
        public void tell(String text, Optional<Problem> place) {
            notice.set(Optional.of(new Notice(text, place)));
        }

        @Override
        public void ended(Run run) {
            running.ifPresent(shown -> ended.put(shown, run));
        }

        @Override
        public void wrote(Path folder) {
            reports.set(Optional.of(folder));
        }
    }
}
