package dev.heddle.app.window;

import dev.heddle.app.workspace.LiveRuns;
import dev.heddle.app.workspace.Workspace;
import dev.heddle.editor.view.LineNote;
import dev.heddle.journal.StepVerdict;
import dev.heddle.source.Span;
import dev.heddle.visualizer.run.RunModel;
import dev.heddle.visualizer.run.RunWords;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.util.Subscription;

/** Ties a run to its text: verdicts at the ends of lines, the chosen step shaded, and the caret choosing a step. */
final class RunSourceLink {
    private final LiveRuns runs;
    private final EditorTabs editors;
    private Subscription following = Subscription.EMPTY;

    /** True while the caret is what chooses the step, so that the text does not scroll under it. */
    private boolean caretLeads;

    RunSourceLink(LiveRuns runs, Workspace workspace, EditorTabs editors) {
        this.runs = runs;
        this.editors = editors;
        editors.onOpen(tab -> tab.view.onNavigate(offset -> {
            caretLeads = true;
            runs.chooseAt(tab.document.path(), offset);
            shownIn(tab).ifPresent(run -> run.selectWrittenAt(offset));
            caretLeads = false;
        }));
        workspace.analysisProperty().subscribe((_, _) -> decorate(false));
        runs.modelProperty().subscribe(model -> {
            following.unsubscribe();
            following = model.map(run -> run.revisionProperty()
                            .subscribe((_, _) -> decorate(false))
                            .and(run.selectedProperty().subscribe((_, _) -> decorate(!caretLeads))))
                    .orElse(Subscription.EMPTY);
            decorate(false);
        });
    }

    private Optional<RunModel> shownIn(EditorTab tab) {
        return runs.modelProperty()
                .get()
                .filter(run -> run.record().started.source().path().equals(tab.document.path()) && !runs.isStale(run));
    }

    private void decorate(boolean scroll) {
        for (EditorTab tab : editors.all()) {
            List<RunModel> ofFile = runs.latestIn(tab.document.path());
            if (!ofFile.isEmpty()) {
                tab.view.showNotes(ofFile.stream()
                        .filter(run -> !runs.isStale(run))
                        .flatMap(RunSourceLink::notes)
                        .toList());
                List<Span> chosen = shownIn(tab).flatMap(RunModel::selected).map(step -> step.step.span()).stream()
                        .toList();
                tab.view.markSteps(chosen);
                if (scroll) {
                    chosen.forEach(tab.view::reveal);
                }
            }
        }
    }

    /** A step that ran several times gets one note for each verdict, with its count. */
    private static Stream<LineNote> notes(RunModel run) {
        record Tally(int offset, StepVerdict verdict) {}
        Map<Tally, Long> counts = run.record().rows().stream()
                .collect(Collectors.groupingBy(
                        row -> new Tally(row.step().span().start(), row.verdict()),
                        LinkedHashMap::new,
                        Collectors.counting()));
        return counts.entrySet().stream()
                .map(count -> new LineNote(
                        count.getKey().offset(),
                        RunWords.tone(count.getKey().verdict()),
                        RunWords.word(count.getKey().verdict())
                                + (count.getValue() > 1 ? " ×" + count.getValue() : "")));
    }
}
