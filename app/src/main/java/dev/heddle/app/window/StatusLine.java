package dev.heddle.app.window;

import dev.heddle.app.workspace.Workspace;
import dev.heddle.load.FileKind;
import dev.heddle.load.LoadedFile;
import dev.heddle.source.TextFormat;
import dev.heddle.view.Widgets;
import java.nio.file.Path;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.util.Duration;
import org.controlsfx.control.StatusBar;
import org.kordamp.ikonli.feather.Feather;

/** The bar at the foot of the window: the caret, the file's format, and the latest news. */
final class StatusLine extends StatusBar {
    private static final double ANSWER_SECONDS = 8;

    private final Label file = Widgets.wholeLabel("");
    private final Label news = Widgets.clippable("");
    private final PauseTransition answering = new PauseTransition(Duration.seconds(ANSWER_SECONDS));
    private Optional<Path> shownFile = Optional.empty();
    private String aside = "";
    private boolean insisting;

    StatusLine() {
        setText("");
        setFocusTraversable(false);
        file.setId("file-status");
        news.setId("news");
        news.setMaxWidth(800);
        getLeftItems().add(file);
        getRightItems().add(news);
        answering.setOnFinished(_ -> relent());
        news.setOnMouseClicked(_ -> relent());
    }

    void showFile(Optional<EditorTab> tab, Workspace workspace) {
        Optional<Path> path = tab.map(open -> open.document.path());
        if (!path.equals(shownFile)) {
            shownFile = path;
            say("");
        }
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

    /** A remark on the active file's result. It goes with the file, and waits behind an answer or a complaint. */
    void say(String text) {
        aside = text;
        if (!insisting) {
            news.setText(text);
        }
    }

    /** What came of a command that has nothing else to show. It stands out, and goes after a while. */
    void answer(String text) {
        insist(text, Widgets.icon(Feather.INFO, "accent"), "answer");
        answering.playFromStart();
    }

    /** A failure, which stays until it is clicked or something else must be said. */
    void complain(String text) {
        insist(text, Widgets.icon(Feather.ALERT_CIRCLE, "bad"), "complaint");
        answering.stop();
    }

    private void insist(String text, Node icon, String style) {
        insisting = true;
        news.setText(text);
        news.setGraphic(icon);
        news.getStyleClass().setAll("label", "clippable", style);
    }

    private void relent() {
        insisting = false;
        answering.stop();
        news.setGraphic(null);
        news.getStyleClass().setAll("label", "clippable");
        news.setText(aside);
    }

    void clear() {
        file.setText("");
        aside = "";
        relent();
    }
}
