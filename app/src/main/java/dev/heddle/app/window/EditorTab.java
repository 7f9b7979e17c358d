package dev.heddle.app.window;

import dev.heddle.app.workspace.Document;
import dev.heddle.editor.view.CodeView;
import dev.heddle.load.FileKind;
import dev.heddle.load.Language;
import dev.heddle.visualizer.view.Widgets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Tab;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** One open document: its code view, and a bar when the disk disagrees with it. */
final class EditorTab extends Tab {
    final Document document;
    final CodeView view;

    private FileKind kind = FileKind.OTHER;

    EditorTab(Document document, String shownPath, Runnable save) {
        this.document = document;
        this.view = new CodeView(document.text(), Language.of(document.path()), document.name());
        BorderPane content = new BorderPane(view);
        setContent(content);
        setTooltip(new Tooltip(shownPath));
        showKind(FileKind.OTHER);
        view.textProperty().subscribe((_, text) -> document.textProperty().set(text));
        document.textProperty().subscribe((_, text) -> view.setText(text));
        document.dirtyProperty().subscribe(dirty -> setText(document.name() + (dirty ? " ●" : "")));
        document.onDiskProperty()
                .subscribe(state -> content.setTop(
                        switch (state) {
                            case AS_KNOWN -> null;
                            case CHANGED ->
                                bar(
                                        "This file has changed on disk, and you have edits.",
                                        Widgets.button("Keep mine", document::keepEdits, "small"),
                                        Widgets.button("Load from disk", document::loadFromDisk, "small"));
                            case MISSING ->
                                bar("This file is no longer on disk.", Widgets.button("Save it again", save, "small"));
                        }));
    }

    void showKind(FileKind newKind) {
        if (newKind != kind || getGraphic() == null) {
            kind = newKind;
            setGraphic(WorkspaceTree.icon(document.path(), kind));
        }
    }

    FileKind kind() {
        return kind;
    }

    private static Node bar(String text, Button... actions) {
        HBox bar = Widgets.row(
                "notice", Widgets.icon(Feather.ALERT_TRIANGLE, "warn"), Widgets.paragraph(text), Widgets.spacer());
        bar.getChildren().addAll(actions);
        return bar;
    }
}
