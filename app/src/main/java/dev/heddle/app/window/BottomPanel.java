package dev.heddle.app.window;

import dev.heddle.app.workspace.LiveRuns;
import dev.heddle.view.Widgets;
import dev.heddle.visualizer.run.TimedRun;
import dev.heddle.visualizer.run.view.JournalPane;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.BorderPane;

/** Problems, the journal and what a database is sent, one at a time. */
final class BottomPanel extends BorderPane {
    private final ToggleButton problemsTab = new ToggleButton("PROBLEMS");
    private final ToggleButton journalTab = new ToggleButton("JOURNAL");
    private final ToggleButton sentTab = new ToggleButton("SENT TO DATABASE");
    private final BorderPane journal = new BorderPane();
    private final SentPane sent;
    private final Map<TimedRun, JournalPane> journals = new HashMap<>();
    private final ProblemsPane problems;
    private Runnable asked = () -> {};

    BottomPanel(ProblemsPane problems, SentPane sent, LiveRuns runs, ObservableValue<Optional<TimedRun>> stored) {
        this.sent = sent;
        this.problems = problems;
        getStyleClass().add("bottom-panel");
        setMinHeight(34);
        problemsTab.setGraphic(problems.count());
        problemsTab.setContentDisplay(ContentDisplay.RIGHT);
        ToggleGroup tabs = new ToggleGroup();
        for (ToggleButton tab : List.of(problemsTab, journalTab, sentTab)) {
            tab.setMinWidth(USE_PREF_SIZE);
            tab.getStyleClass().add("panel-tab");
            tab.setToggleGroup(tabs);
        }
        tabs.selectedToggleProperty().subscribe((before, now) -> {
            if (now == null) {
                before.setSelected(true);
            } else {
                setCenter(now.equals(problemsTab) ? problems : now.equals(journalTab) ? journal : sent);
                Widgets.show(sent.chooser, now.equals(sentTab));
            }
        });
        problemsTab.setSelected(true);
        setTop(Widgets.row("pane-bar", problemsTab, journalTab, sentTab, Widgets.spacer(), sent.chooser));
        Stream.of(runs.modelProperty(), stored)
                .forEach(cause -> cause.subscribe(_ -> {
                    Optional<TimedRun> model = stored.getValue().or(runs.modelProperty()::get);
                    journals.keySet()
                            .removeIf(old -> !runs.latestIn(old.source().path()).contains(old)
                                    && !model.equals(Optional.of(old)));
                    journal.setCenter(model.<Node>map(run -> journals.computeIfAbsent(run, this::journalOf))
                            .orElseGet(() -> Widgets.label(
                                    "Run a scenario or an experiment, and its events appear here.", "muted")));
                }));
        runs.noticeProperty()
                .subscribe((_, notice) ->
                        notice.flatMap(LiveRuns.Notice::place).ifPresent(_ -> problemsTab.setSelected(true)));
    }

    private JournalPane journalOf(TimedRun run) {
        journalTab.setSelected(true);
        run.markedProperty().subscribe((_, _) -> journalTab.setSelected(true));
        return new JournalPane(run);
    }

    /** The action hears when the user turns to one of its tabs. */
    void onAsked(Runnable action) {
        asked = action;
        List.of(problemsTab, journalTab, sentTab).forEach(tab -> tab.setOnAction(_ -> action.run()));
    }

    /** A new error is worth more than an old journal. */
    void showProblems() {
        problemsTab.setSelected(true);
    }

    void focusProblems() {
        asked.run();
        showProblems();
        problems.focus();
    }

    void focusSent() {
        asked.run();
        sentTab.setSelected(true);
        sent.requestFocus();
    }

    void focusJournal() {
        asked.run();
        journalTab.setSelected(true);
        Optional.ofNullable(journal.lookup("#journal")).ifPresent(Node::requestFocus);
    }
}
