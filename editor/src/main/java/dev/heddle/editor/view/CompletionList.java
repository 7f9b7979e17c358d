package dev.heddle.editor.view;

import dev.heddle.editor.edit.TextEdit;
import dev.heddle.editor.language.Completion;
import dev.heddle.editor.language.Context;
import dev.heddle.editor.language.Suggestion;
import dev.heddle.source.Words;
import dev.heddle.view.Widgets;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.VBox;

/** The suggestions at the caret, laid over a code view. The caret stays in the text, which passes on the keys. */
final class CompletionList extends VBox {
    private static final double WIDTH = 340;
    private static final double ROW_HEIGHT = 22;
    private static final int MAX_ROWS = 8;
    private static final double HELP_HEIGHT = 44;

    private final CodeView view;
    private final ListView<Suggestion> list = new ListView<>();
    private final Label help = Widgets.label("", "muted", "fine", "completion-help");
    private int revision;
    /** Until the user has asked or typed a letter, Enter still means a new line. */
    private boolean meant;

    CompletionList(CodeView view) {
        this.view = view;
        getStyleClass().add("completion");
        setManaged(false);
        setVisible(false);
        list.setId("completion");
        list.setAccessibleText("Suggestions");
        list.setFocusTraversable(false);
        list.setFixedCellSize(ROW_HEIGHT);
        list.setCellFactory(_ -> {
            ListCell<Suggestion> cell =
                    Widgets.listCell(item -> Widgets.label(item.label(), "code"), Suggestion::label);
            cell.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> {
                Optional.ofNullable(cell.getItem()).ifPresent(this::take);
                event.consume();
            });
            return cell;
        });
        help.setWrapText(true);
        help.setMinHeight(HELP_HEIGHT);
        help.setMaxSize(Double.MAX_VALUE, HELP_HEIGHT);
        list.getSelectionModel()
                .selectedItemProperty()
                .subscribe(item -> help.setText(item == null ? "" : Words.curled(item.help())));
        getChildren().addAll(Widgets.growing(list), help);
    }

    /** Looks off the UI thread. An answer for a text or a caret that has moved on is dropped. */
    void open(Context context, boolean asked) {
        String text = view.text();
        int caret = view.area().getCaretPosition();
        int mine = ++revision;
        Thread.startVirtualThread(() -> {
            List<Suggestion> found = Completion.at(context, text, caret);
            Platform.runLater(() -> {
                if (mine == revision
                        && text.equals(view.text())
                        && caret == view.area().getCaretPosition()) {
                    meant = asked || (caret > 0 && Character.isLetterOrDigit(text.charAt(caret - 1)));
                    show(
                            !asked
                                            && found.stream()
                                                    .limit(1)
                                                    .anyMatch(best -> text.startsWith(
                                                            best.label(),
                                                            caret - best.label().length()))
                                    ? List.of()
                                    : found);
                }
            });
        });
    }

    private void show(List<Suggestion> found) {
        Bounds caret =
                view.area().getCaretBounds().map(getParent()::screenToLocal).orElse(null);
        setVisible(!found.isEmpty() && caret != null);
        if (caret == null || found.isEmpty()) {
            return;
        }
        list.getItems().setAll(found);
        list.getSelectionModel().selectFirst();
        list.scrollTo(0);
        Widgets.show(help, found.stream().anyMatch(each -> !each.help().isEmpty()));
        double height = Math.min(found.size(), MAX_ROWS) * ROW_HEIGHT + 8 + (help.isVisible() ? HELP_HEIGHT : 0);
        double width = Math.min(WIDTH, view.getWidth() - 8);
        resizeRelocate(
                Math.clamp(caret.getMinX() - 20, 4, Math.max(4, view.getWidth() - width - 4)),
                caret.getMaxY() + height + 2 > view.getHeight()
                        ? Math.max(0, caret.getMinY() - height - 2)
                        : caret.getMaxY() + 2,
                width,
                height);
    }

    void close() {
        revision++;
        setVisible(false);
    }

    /** Says whether the key was for the list. */
    boolean takes(KeyCode key) {
        if (!isVisible()) {
            return false;
        }
        switch (key) {
            case UP, DOWN -> {
                meant = true;
                Widgets.moveSelection(list, key == KeyCode.UP ? -1 : 1);
            }
            case KeyCode _
            when key == KeyCode.TAB || (key == KeyCode.ENTER && meant) ->
                take(list.getSelectionModel().getSelectedItem());
            case ESCAPE -> close();
            default -> {
                if (key.isNavigationKey() || key == KeyCode.ENTER) {
                    close();
                }
                return false;
            }
        }
        return true;
    }

    private void take(Suggestion shown) {
        close();
        // The user may have typed on since the list was made.
        view.context().stream()
                .flatMap(context ->
                        Completion.at(context, view.text(), view.area().getCaretPosition()).stream())
                .filter(now -> now.label().equals(shown.label()))
                .findFirst()
                .ifPresent(now -> {
                    TextEdit edit = now.edit().get();
                    view.apply(edit);
                    view.area().moveTo(edit.span().start() + edit.text().length() - now.back());
                    if (edit.text().endsWith(" ") || edit.text().endsWith(".")) {
                        Platform.runLater(() -> view.complete(false));
                    }
                });
    }
}
