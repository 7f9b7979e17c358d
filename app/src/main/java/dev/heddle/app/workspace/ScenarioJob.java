package dev.heddle.app.workspace;

import static java.util.Objects.requireNonNull;

import dev.heddle.app.home.Launcher;
import dev.heddle.history.Recorder;
import dev.heddle.history.Run;
import dev.heddle.journal.Event;
import dev.heddle.journal.RunListener;
import dev.heddle.load.LoadedFile;
import dev.heddle.load.Loader;
import dev.heddle.load.RunPlan;
import dev.heddle.scenario.run.CannotRun;
import dev.heddle.scenario.run.ProjectRun;
import dev.heddle.source.Problem;
import dev.heddle.time.Halt;
import dev.heddle.time.Timekeeper;
import dev.heddle.visualizer.report.Export;
import dev.heddle.visualizer.run.RunModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A run of YAML scenarios from the window: one, or all of the target's project. */
record ScenarioJob(
        Loader loader, Path target, Optional<String> only, boolean dryRun, RunReceiver receiver, Recorder recorder)
        implements Background.Job {
    @Override
    public void run(Halt halt, Executor ui) {
        LoadedFile file = loader.load(target);
        List<LoadedFile> files = only.isEmpty() && file.content() instanceof LoadedFile.OfResources resources
                ? resources.projectFiles().stream().map(loader::load).toList()
                : List.of(file);
        RunPlan.of(loader, files, (_, scenario) -> only.stream().allMatch(scenario.name()::equals))
                .forEach(plan -> execute(plan, halt, ui));
    }

    private void execute(RunPlan plan, Halt halt, Executor ui) {
        Optional<Problem> error = plan.problems().stream()
                .filter(problem -> problem.diagnostic().isError())
                .findFirst();
        if (error.isPresent() || plan.scenarios().isEmpty()) {
            ui.execute(() -> receiver.tell(
                    error.map(problem -> "Not run: " + problem.diagnostic().message())
                            .orElse("There is no scenario to run."),
                    error));
            return;
        }
        try {
            List<Run> runs = new ArrayList<>();
            RunListener feed = recorder.then(run -> {
                        runs.add(run);
                        ui.execute(() -> receiver.ended(run));
                    })
                    .scenarios(new Feed(ui), dryRun, loader::sourcesOf);
            var options = new ProjectRun.Options(
                    Launcher.environment(), null, dryRun, false, false, () -> Export.HTML.of(runs));
            ProjectRun.Finished finished =
                    ProjectRun.run(plan.setting(), plan.scenarios(), options, Timekeeper.system(), feed, halt);
            ui.execute(() -> {
                finished.reports().ifPresent(receiver::wrote);
                if (!finished.notes().isEmpty()) {
                    receiver.tell("Note: " + String.join("; ", finished.notes()), Optional.empty());
                }
            });
        } catch (CannotRun e) {
            ui.execute(() -> receiver.tell("Not run: " + e.getMessage(), Optional.empty()));
        }
    }

    private final class Feed implements RunListener {
        private final Executor ui;
        private @Nullable RunModel current;

        Feed(Executor ui) {
            this.ui = ui;
        }

        @Override
        public void live(Event event) {
            ui.execute(() -> {
                if (event instanceof Event.ScenarioStarted started) {
                    current = receiver.begin(
                            new LiveRuns.Choice(started.source().path(), started.scenario()),
                            earlier -> new RunModel(
                                    started,
                                    earlier.filter(RunModel.class::isInstance).map(run -> ((RunModel) run).record()),
                                    dryRun));
                } else {
                    requireNonNull(current).happened(event);
                }
            });
        }

        @Override
        public void journal(Event event) {
            ui.execute(() -> requireNonNull(current).journalled(event));
        }
    }
}
