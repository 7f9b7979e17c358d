package dev.heddle.app.window;

import dev.heddle.app.workspace.Workspace;
import dev.heddle.load.FileKind;
import dev.heddle.load.LoadedFile;
import dev.heddle.source.TextFormat;
import dev.heddle.view.Widgets;
import java.util.Optional;
import javafx.scene.control.Label;
import org.controlsfx.control.StatusBar;

/** The bar at the foot of the window: the caret, the file's format, and the latest news. */
final class StatusLine extends StatusBar {
    private final Label file = Widgets.wholeLabel("");
    private final Label news = Widgets.label("");

    StatusLine() {
        setText("");
        file.setId("file-status");
        news.setId("news");
        news.setMaxWidth(800);
        getLeftItems().add(file);
        getRightItems().add(news);
    }

    void showFile(Optional<EditorTab> tab, Workspace workspace) {
        file.setText(tab.map(open -> {
                    TextFormat format = open.document.savedProperty().get().format();
                    FileKind kind = workspace
                            .analysis()
                            .file(open.document.path())
                            .map(LoadedFile::kind)
                            .orElse(FileKind.OTHER);
                    return String.join(
                            "   ·   ",
                            open.view.caretPlace(),
                            format.encodingName(),
                            format.lineEnd().name(),
                            kind.words());
                })
                .orElse(""));
    }

    void say(String text) {
        news.setText(text);
    }

    void clear() {
        file.setText("");
        news.setText("");
    }
}
