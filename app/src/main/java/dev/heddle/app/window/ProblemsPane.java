package dev.heddle.app.window;

import dev.heddle.app.workspace.Workspace;
import dev.heddle.source.Diagnostic;
import dev.heddle.source.Problem;
import dev.heddle.source.Words;
import dev.heddle.view.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Every problem in the workspace. Choosing one goes to its place. */
final class ProblemsPane extends VBox {
    private final ListView<Problem> list = new ListView<>();
    private final Label count = Widgets.wholeLabel("0", "count");

    ProblemsPane(Workspace workspace, Consumer<Problem> show, Consumer<Problem> showExample) {
        getStyleClass().add("problems");
        setMinHeight(0);
        list.setId("problems");
        list.setAccessibleText("Problems");
        list.setMinHeight(0);
        Label none = Widgets.label("No problems. Mistakes appear here as you type.", "muted");
        none.setGraphic(Widgets.icon(Feather.CHECK_CIRCLE, "good"));
        list.setPlaceholder(none);
        list.setCellFactory(_ -> {
            ListCell<Problem> cell = Widgets.listCell(
                    problem -> row(workspace, problem, showExample),
                    problem -> problem.diagnostic().message());
            cell.setOnMouseClicked(_ -> Optional.ofNullable(cell.getItem()).ifPresent(show));
            return cell;
        });
        list.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER) {
                Optional.ofNullable(list.getSelectionModel().getSelectedItem()).ifPresent(show);
            }
        });
        getChildren().add(Widgets.growing(list));
    }

    Label count() {
        return count;
    }

    void show(List<Problem> problems) {
        if (!problems.equals(list.getItems())) {
            list.getItems().setAll(problems);
            count.setText(Integer.toString(problems.size()));
        }
    }

    List<Problem> problems() {
        return list.getItems();
    }

    void focus() {
        list.requestFocus();
    }

    private static Node row(Workspace workspace, Problem problem, Consumer<Problem> showExample) {
        Diagnostic diagnostic = problem.diagnostic();
        Label message = Widgets.clippable(Words.curled(diagnostic.message()));
        String place = problem.source().fileName() + ":" + problem.line() + ":" + problem.column();
        Label where = Widgets.named(
                Widgets.wholeLabel(place + "  " + diagnostic.code(), "code", "muted", "fine"),
                workspace.shown(problem.source().path()));
        Label hint = Widgets.clippable(Words.curled(diagnostic.hint()), "muted", "fine");

        HBox row = Widgets.row(
                "problem",
                Widgets.sign(diagnostic.severity()),
                Widgets.column("lines", message, Widgets.row("detail", where, hint)));
        if (workspace
                .analysis()
                .file(problem.source().path())
                .flatMap(file -> file.example(diagnostic))
                .isPresent()) {
            Button example = Widgets.button("Example", () -> showExample.accept(problem), "small");
            row.getChildren().addAll(Widgets.spacer(), Widgets.named(example, "Step through calls that show this"));
        }
        return row;
    }
}
