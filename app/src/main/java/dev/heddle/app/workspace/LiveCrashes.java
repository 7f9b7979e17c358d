package dev.heddle.app.workspace;

import dev.heddle.app.home.Launcher;
import dev.heddle.crash.Replay;
import dev.heddle.crashtest.CrashTestRun;
import dev.heddle.history.Recorder;
import dev.heddle.history.Run;
import dev.heddle.load.LoadedFile;
import dev.heddle.load.Loader;
import dev.heddle.scenario.Resource;
import dev.heddle.scenario.run.CannotRun;
import dev.heddle.scenario.run.Conditions;
import dev.heddle.time.Halt;
import dev.heddle.time.Timekeeper;
import dev.heddle.visualizer.crash.CrashModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyIntegerProperty;
import javafx.beans.property.ReadOnlyIntegerWrapper;

/** Runs crash tests when the user asks, replays their schedules, and keeps the latest result of each. */
public final class LiveCrashes {
    public record Result(Resource.CrashTest test, Run.OfCrashTest run, CrashModel model) {}

    private final Workspace workspace;
    private final Background background;
    private final RunHistory history;
    private final Map<LiveRuns.Choice, Result> latest = new HashMap<>();
    private final ReadOnlyIntegerWrapper revision = new ReadOnlyIntegerWrapper();
    private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();

    private String chosenName = "";
    private String notice = "";
    private long runsSoFar;
    private int jobs;

    public LiveCrashes(Workspace workspace, Background background, RunHistory history) {
        this.history = history;
        this.workspace = workspace;
        this.background = background;
        Stream.of(workspace.activeProperty(), workspace.analysisProperty())
                .forEach(cause -> cause.subscribe((_, _) -> changed()));
        workspace.activeProperty().subscribe((_, _) -> tell(""));
    }

    private void changed() {
        revision.set(revision.get() + 1);
    }

    private void tell(String text) {
        notice = text;
        changed();
    }

    /** Rises whenever anything here changes. */
    public ReadOnlyIntegerProperty revisionProperty() {
        return revision.getReadOnlyProperty();
    }

    public ReadOnlyBooleanProperty busyProperty() {
        return busy.getReadOnlyProperty();
    }

    public String notice() {
        return notice;
    }

    public long runsSoFar() {
        return runsSoFar;
    }

    private static Stream<Resource.CrashTest> testsIn(LoadedFile file) {
        return file.resources(Resource.CrashTest.class).stream();
    }

    /** Those of the active file. */
    public List<Resource.CrashTest> tests() {
        return workspace.activeFile().stream().flatMap(LiveCrashes::testsIn).toList();
    }

    public Optional<Resource.CrashTest> chosen() {
        List<Resource.CrashTest> tests = tests();
        return tests.stream()
                .filter(test -> test.name().equals(chosenName))
                .findFirst()
                .or(() -> tests.stream().findFirst());
    }

    public void choose(String name) {
        chosenName = name;
        changed();
    }

    public Optional<Result> result() {
        return chosen().map(test -> latest.get(choiceOf(test)));
    }

    private static LiveRuns.Choice choiceOf(Resource.CrashTest test) {
        return new LiveRuns.Choice(test.source().path(), test.name());
    }

    /**
     * Runs the chosen test, from its text as it is in the editor.
     *
     * @param trusted whether the folder's commands may run; if not, only what is all in memory does
     */
    public void run(boolean trusted) {
        chosen().ifPresent(chosen -> {
            Loader loader = workspace.loader();
            Path folder = chosen.source().path().getParent();
            List<LiveRuns.Choice> neighbours = workspace.analysis().files().values().stream()
                    .filter(file -> Objects.equals(file.path().getParent(), folder) && !file.hasErrors())
                    .flatMap(LiveCrashes::testsIn)
                    .filter(test ->
                            (trusted || test.isInMemory()) && !choiceOf(test).equals(choiceOf(chosen)))
                    .map(LiveCrashes::choiceOf)
                    .toList();
            runsSoFar = 0;
            Recorder recorder = history.recorder();
            inBackground((own, ui) -> verify(loader, recorder, choiceOf(chosen), neighbours, trusted, own, ui));
        });
    }

    private record Prepared(Resource.CrashTest test, Conditions conditions) {}

    private static Prepared prepare(Loader loader, LiveRuns.Choice choice, boolean trusted) throws CannotRun {
        LoadedFile file = loader.load(choice.file());
        CannotRun.ifAnyError(loader.withNeeded(file).stream().flatMap(each -> each.problems().stream()));
        Resource.CrashTest test = testsIn(file)
                .filter(each -> each.name().equals(choice.name()) && (trusted || each.isInMemory()))
                .findFirst()
                .orElseThrow(() -> new CannotRun("the text has just changed; run it again"));
        return new Prepared(
                test,
                Launcher.environment().conditions(file.setting().orElseThrow(), Timekeeper.system(), false, false));
    }

    private Runnable verify(
            Loader loader,
            Recorder recorder,
            LiveRuns.Choice choice,
            List<LiveRuns.Choice> neighbours,
            boolean trusted,
            Halt own,
            Executor ui)
            throws CannotRun {
        Prepared prepared = prepare(loader, choice, trusted);
        Resource.CrashTest test = prepared.test();
        AtomicLong count = new AtomicLong();
        Consumer<Long> progress = Background.newest(ui, runs -> {
            runsSoFar = runs;
            changed();
        });
        Run.OfCrashTest run = recorder.crashTest(
                new CrashTestRun(test, prepared.conditions(), own),
                loader.sourcesOf(test.source()),
                test.seeds(),
                test.depth(),
                () -> {
                    long runs = count.incrementAndGet();
                    if (!test.isInMemory() || runs % 200_000 == 0) {
                        progress.accept(runs);
                    }
                });
        Replay first = run.record().mostTelling().orElseThrow();
        List<CrashModel.Player> others = new ArrayList<>();
        for (LiveRuns.Choice neighbour : neighbours) {
            try {
                others.add(player(prepare(loader, neighbour, trusted)));
            } catch (CannotRun e) {
                // One that cannot run is not offered for comparison.
            }
        }
        others.addAll(CrashModel.references());
        return () -> latest.put(
                choice,
                new Result(
                        test,
                        run,
                        new CrashModel(player(prepared), others, run.record().schedules(), first)));
    }

    private CrashModel.Player player(Prepared prepared) {
        return new CrashModel.Player(
                prepared.test().name(),
                prepared.test().allPoints(),
                (schedule, then) -> inBackground((own, _) -> {
                    Replay replay = new CrashTestRun(prepared.test(), prepared.conditions(), own).replay(schedule);
                    return () -> then.accept(replay);
                }));
    }

    private interface Job {
        /** Gives what is then to be done on the UI thread. */
        Runnable run(Halt halt, Executor ui) throws CannotRun;
    }

    private void inBackground(Job job) {
        jobs++;
        busy.set(true);
        tell("");
        background.start((halt, ui) -> {
            try {
                ui.execute(job.run(halt, ui));
            } catch (CannotRun e) {
                ui.execute(() ->
                        tell(halt.isRequested() ? "Stopped, with no new result." : "Could not run: " + e.getMessage()));
            } finally {
                ui.execute(() -> {
                    busy.set(--jobs > 0);
                    changed();
                });
            }
        });
    }
}
