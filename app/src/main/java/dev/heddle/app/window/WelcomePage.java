package dev.heddle.app.window;

import dev.heddle.app.home.Example;
import dev.heddle.view.Widgets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What a person sees first: what Heddle is for, and a race one click away. */
final class WelcomePage extends ScrollPane {
    private static final int MAX_RECENT = 4;

    WelcomePage(MainWindow window, List<Path> recent) {
        getStyleClass().add("welcome");
        setFitToWidth(true);
        setFitToHeight(true);
        GridPane cards = new GridPane();
        cards.getStyleClass().add("cards");
        for (int i = 0; i < Example.ALL.size(); i++) {
            cards.add(card(Example.ALL.get(i), i, window), i % 3, i / 3);
        }
        Button folder = Widgets.button("Open a folder…", window::chooseFolder);
        folder.setGraphic(Widgets.icon(Feather.FOLDER));
        HBox own = Widgets.row("own", folder);
        for (Path path :
                recent.stream().filter(Files::isDirectory).limit(MAX_RECENT).toList()) {
            Hyperlink link = Widgets.named(new Hyperlink(String.valueOf(path.getFileName())), "Open " + path);
            link.setMnemonicParsing(false);
            link.setOnAction(_ -> window.openFolder(path));
            own.getChildren().add(link);
        }
        VBox words = Widgets.column(
                "words",
                Widgets.label("Heddle", "brand"),
                Widgets.paragraph(
                        "See every way that your money and stock logic can come out, before production does.",
                        "tagline"));
        VBox page = Widgets.column(
                "page",
                Widgets.row("hero", Look.logo(64), words),
                own,
                Widgets.label("OR START WITH AN EXAMPLE", "pane-title"),
                cards);
        page.setMaxSize(900, USE_PREF_SIZE);
        setContent(new StackPane(page));
        Node first = cards.getChildren().getFirst();
        first.sceneProperty().subscribe((_, _) -> Platform.runLater(first::requestFocus));
    }

    private static Button card(Example example, int index, MainWindow window) {
        Label file =
                Widgets.label(Path.of(example.files().getLast()).getFileName().toString(), "code", "accent");
        file.setGraphic(Widgets.icon(Feather.ARROW_RIGHT, "accent"));
        file.setContentDisplay(ContentDisplay.RIGHT);
        VBox content = Widgets.column(
                "card-content",
                Widgets.row(
                        "card-head",
                        WorkspaceTree.icon(Path.of(example.files().getLast()), example.kind()),
                        Widgets.label(example.title(), "card-title")),
                Widgets.paragraph(example.about(), "muted"),
                Widgets.growing(new Region()),
                file);
        content.setPrefSize(248, 98);
        content.setMinSize(USE_PREF_SIZE, USE_PREF_SIZE);
        content.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
        Button card = Widgets.button("", () -> window.openExample(example), "example-card");
        card.setGraphic(content);
        card.setId("example-" + index);
        card.setAccessibleText(example.title() + ". " + example.about());
        return card;
    }
}
