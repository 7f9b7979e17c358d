package dev.heddle.app.window;

import dev.heddle.app.workspace.LiveRuns;
import dev.heddle.app.workspace.Workspace;
import dev.heddle.journal.Event;
import dev.heddle.journal.StepVerdict;
import dev.heddle.journal.Verdict;
import dev.heddle.source.Words;
import dev.heddle.tree.Branch;
import dev.heddle.visualizer.drawing.Theme;
import dev.heddle.visualizer.run.RunModel;
import dev.heddle.visualizer.run.RunWords;
import dev.heddle.visualizer.run.view.RunPane;
import dev.heddle.visualizer.view.Widgets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The latest run of the chosen YAML scenario, under a bar with its verdict. */
final class RunResults extends BorderPane {
    private final LiveRuns runs;
    private final EditorTabs editors;
    private final Chooser<Entry> chooser;
    private final Label counts = Widgets.wholeLabel("", "muted");
    private final HBox badges = Widgets.row("badges");
    private final BorderPane notice = new BorderPane();
    private final Node empty;
    private final Map<RunModel, RunPane> panes = new HashMap<>();
    private List<String> badgeWords = List.of();

    /** A choice, with how its last run ended. */
    private record Entry(LiveRuns.Choice choice, String verdict) {
        @Override
        public String toString() {
            return choice + (verdict.isEmpty() ? "" : "  ·  " + verdict);
        }
    }

    RunResults(
            LiveRuns runs,
            Workspace workspace,
            ObservableValue<Theme> theme,
            EditorTabs editors,
            Runnable run,
            Runnable dryRun) {
        this.runs = runs;
        this.editors = editors;
        chooser = new Chooser<>(
                "The scenario to run and show", entry -> runs.chosenProperty().set(Optional.of(entry.choice())));
        counts.setId("run-counts");
        badges.setId("verdict");
        VBox advice = Widgets.emptyState(
                Feather.ACTIVITY,
                "Not run yet",
                "This scenario starts processes and opens connections, so it runs only when you say. A dry run skips its actions.");
        Button go = Widgets.button("Run", run, "run");
        go.setGraphic(Widgets.icon(Feather.PLAY));
        advice.getChildren().add(Widgets.row("actions", go, Widgets.button("Dry run", dryRun, "small")));
        empty = advice;
        setTop(new VBox(Widgets.row("result-bar", chooser, Widgets.spacer(), counts, badges), notice));
        runs.modelProperty().subscribe(model -> {
            // A pane listens to its model for good, so it is made once, and let go with it.
            panes.keySet()
                    .removeIf(old ->
                            !runs.latestIn(old.record().started.source().path()).contains(old));
            setCenter(model.<Node>map(shown -> panes.computeIfAbsent(shown, _ -> {
                        shown.revisionProperty().subscribe((_, _) -> update());
                        return new RunPane(shown, theme);
                    }))
                    .orElse(empty));
            update();
        });
        Stream.of(
                        runs.choicesProperty(),
                        runs.chosenProperty(),
                        runs.stateProperty(),
                        runs.noticeProperty(),
                        workspace.analysisProperty())
                .forEach(cause -> cause.subscribe((_, _) -> update()));
    }

    void focus() {
        if (getCenter() instanceof RunPane pane) {
            pane.focus();
        }
    }

    private void update() {
        List<Entry> entries = runs.choicesProperty().get().stream()
                .map(choice -> new Entry(
                        choice,
                        runs.latest(choice)
                                .flatMap(run -> run.record().finished())
                                .map(end -> RunWords.word(end.verdict()))
                                .orElse("")))
                .toList();
        chooser.show(entries, runs.chosenProperty().get().map(choice -> new Entry(choice, "")));
        Optional<RunModel> model = runs.modelProperty().get();
        counts.setText(model.map(RunResults::counts).orElse(""));
        showBadges(model);
        Optional<LiveRuns.Notice> rowless = model.flatMap(run -> run.record()
                        .finished()
                        .filter(_ -> run.record().rows().stream().noneMatch(row -> row.verdict() == StepVerdict.FAIL)))
                .filter(end -> !end.reason().isEmpty() && !end.stopped())
                .map(end -> new LiveRuns.Notice(end.reason(), Optional.empty()));
        Optional<LiveRuns.Notice> wanted = runs.noticeProperty().get().or(() -> rowless);
        if (!wanted.equals(notice.getUserData())) {
            notice.setUserData(wanted);
            notice.setCenter(wanted.map(this::notice).orElse(null));
        }
    }

    private static String counts(RunModel run) {
        long findings = run.record().findings().stream()
                .filter(finding -> !finding.nowPasses())
                .count();
        return Words.count(run.record().rows().size(), "step")
                + (findings == 0 ? "" : " · " + Words.count(findings, "finding")) + " · "
                + RunWords.duration(run.record().started.time(), run.now());
    }

    private void showBadges(Optional<RunModel> model) {
        List<Label> wanted = new ArrayList<>();
        model.ifPresent(run -> {
            if (runs.isStale(run)) {
                wanted.add(Widgets.pill(
                        "stale", Widgets.icon(Feather.EDIT_3, "warn"), "warn", "The text has changed since this run."));
            }
            if (run.isDryRun()) {
                wanted.add(
                        Widgets.pill("dry run", Widgets.icon(Feather.EYE, "muted"), "muted", "Actions were skipped."));
            }
            wanted.add(run.record()
                    .finished()
                    .map(RunResults::verdict)
                    .orElseGet(() -> runs.stateProperty().get() == LiveRuns.State.STOPPING
                            ? Widgets.pill(
                                    "stopping",
                                    Widgets.icon(Feather.LOADER, "warn"),
                                    "warn",
                                    "Teardown is running. Stop again cuts it short.")
                            : Widgets.pill(
                                    "running",
                                    Widgets.icon(Feather.LOADER, "accent"),
                                    "accent",
                                    "Stop goes straight to teardown.")));
        });
        List<String> words = wanted.stream()
                .map(label -> label.getText() + label.getAccessibleText())
                .toList();
        if (!words.equals(badgeWords)) {
            badgeWords = words;
            badges.getChildren().setAll(wanted);
        }
    }

    private static Label verdict(Event.ScenarioFinished end) {
        Branch.Tone tone = RunWords.tone(end.verdict());
        String word = end.stopped() && end.verdict() == Verdict.INCONCLUSIVE ? "stopped" : RunWords.word(end.verdict());
        return Widgets.pill(
                word,
                Widgets.sign(tone),
                Widgets.style(tone),
                end.reason().isEmpty() ? "No step failed." : end.reason());
    }

    private Node notice(LiveRuns.Notice told) {
        HBox row = Widgets.row(
                "notice",
                Widgets.icon(Feather.ALERT_TRIANGLE, "warn"),
                Widgets.paragraph(Words.curled(told.text())),
                Widgets.spacer());
        told.place()
                .ifPresent(problem -> row.getChildren()
                        .add(Widgets.button(
                                "Go to the error",
                                () -> editors.show(
                                        problem.source().path(),
                                        problem.diagnostic().span()),
                                "small")));
        return row;
    }
}
