package dev.heddle.app.window;

import dev.heddle.app.home.Home;
import dev.heddle.editor.view.CodeView;
import dev.heddle.visualizer.drawing.Theme;
import dev.heddle.visualizer.view.Widgets;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Separator;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import org.fxmisc.richtext.CodeArea;
import org.kordamp.ikonli.feather.Feather;

/** The menu bar and the buttons beside it. Every command of the window is here, with its keys. */
final class Menus extends HBox {
    private static final List<List<String>> KEYS_OF_THE_TREE = List.of(
            List.of("Left, Right", "Step back, step forward"),
            List.of("Home, End", "To the start, to the end"),
            List.of("1 to 9", "Let that caller go next"),
            List.of("Shift+Left, Shift+Right", "Another caller at the last fork"),
            List.of("Space", "Fold or unfold"),
            List.of("+, -, F", "Zoom in, zoom out, fit"));

    private final MainWindow window;

    Menus(MainWindow window) {
        this.window = window;
        getStyleClass().addAll("row", "top-bar");
        MenuBar bar = new MenuBar(file(), edit(), view(), run(), help());
        Button run =
                Widgets.named(Widgets.button("Run", () -> inWorkspace(view -> view.controls.run()), "run"), "Run (F5)");
        run.setGraphic(Widgets.icon(Feather.PLAY));
        Button stop = Widgets.named(
                Widgets.button("Stop", () -> inWorkspace(view -> view.controls.stop()), "tool"), "Stop (Shift+F5)");
        stop.setGraphic(Widgets.icon(Feather.SQUARE));
        Button dryRun = Widgets.named(
                Widgets.button("Dry run", () -> inWorkspace(view -> view.controls.dryRun()), "tool"),
                "Run without the actions (Ctrl+F5)");
        dryRun.setGraphic(Widgets.icon(Feather.EYE));
        run.setId("run");
        stop.setId("stop");
        run.disableProperty().bind(unless(controls -> controls.canRun));
        dryRun.disableProperty().bind(run.disableProperty());
        stop.disableProperty().bind(unless(controls -> controls.canStop));
        dryRun.visibleProperty().bind(unless(controls -> controls.onScenarios).map(hidden -> !hidden));
        dryRun.managedProperty().bind(dryRun.visibleProperty());
        Button theme = Widgets.iconButton(Feather.MOON, "Switch between light and dark", window::toggleTheme);
        theme.setId("theme");
        window.themeProperty()
                .subscribe(now -> theme.setGraphic(Widgets.icon(now == Theme.DARK ? Feather.SUN : Feather.MOON)));
        getChildren()
                .addAll(
                        Look.logo(18),
                        bar,
                        Widgets.spacer(),
                        run,
                        dryRun,
                        stop,
                        new Separator(Orientation.VERTICAL),
                        theme);
    }

    /** True also while no workspace is open. */
    private ObservableValue<Boolean> unless(Function<RunControls, ObservableValue<Boolean>> condition) {
        return window.viewProperty()
                .flatMap(
                        view -> view.map(open -> condition.apply(open.controls)).orElse(null))
                .map(met -> !met)
                .orElse(true);
    }

    private Menu file() {
        return menu(
                "_File",
                workspaceItem("New File…", "Shortcut+N", WorkspaceView::newFile),
                item("Open File…", "Shortcut+O", window::chooseFile),
                item("Open Folder…", "Shortcut+Shift+O", window::chooseFolder),
                new SeparatorMenuItem(),
                workspaceItem(
                        "Save", "Shortcut+S", view -> view.workspace.active().ifPresent(view.editors::save)),
                workspaceItem("Save All", "Shortcut+Shift+S", view -> view.editors.saveAll()),
                new SeparatorMenuItem(),
                workspaceItem(
                        "Close Tab",
                        "Shortcut+W",
                        view -> view.workspace.active().ifPresent(view.editors::close)),
                workspaceItem("Close Folder", "", _ -> window.showWelcome()),
                item("Quit", "Shortcut+Q", window::quit));
    }

    private Menu edit() {
        return menu(
                "_Edit",
                editItem("Undo", "Shortcut+Z", code -> code.area().undo()),
                editItem("Redo", "Shortcut+Shift+Z", code -> code.area().redo()),
                new SeparatorMenuItem(),
                editItem("Cut", "Shortcut+X", code -> code.area().cut()),
                textItem("Copy", "Shortcut+C", code -> code.area().copy()),
                editItem("Paste", "Shortcut+V", code -> code.area().paste()),
                new SeparatorMenuItem(),
                textItem("Find…", "Shortcut+F", code -> code.find(false)),
                textItem("Replace…", "Shortcut+R", code -> code.find(true)),
                textItem("Find Next", "F3", code -> code.findNext(true)),
                textItem("Find Previous", "Shift+F3", code -> code.findNext(false)),
                new SeparatorMenuItem(),
                editItem("Toggle Comment", "Shortcut+Slash", CodeView::toggleComment),
                workspaceItem("Go to Line…", "Shortcut+G", WorkspaceView::goToLine),
                workspaceItem("Next Problem", "F8", WorkspaceView::nextProblem));
    }

    private Menu view() {
        return menu(
                "_View",
                workspaceItem("Files", "Shortcut+1", WorkspaceView::focusFiles),
                workspaceItem("Editor", "Shortcut+2", view -> view.editors.focusText()),
                workspaceItem("Results", "Shortcut+3", WorkspaceView::focusResults),
                workspaceItem("Problems", "Shortcut+4", WorkspaceView::focusProblems),
                workspaceItem("Journal", "Shortcut+5", WorkspaceView::focusJournal),
                new SeparatorMenuItem(),
                item("Switch Light and Dark", "Shortcut+Shift+L", window::toggleTheme));
    }

    private Menu run() {
        return menu(
                "_Run",
                workspaceItem("Run", "F5", view -> view.controls.run()),
                workspaceItem("Dry Run", "Shortcut+F5", view -> view.controls.dryRun()),
                workspaceItem("Run All in Project", "Shortcut+Shift+F5", view -> view.controls.runProject()),
                workspaceItem("Stop", "Shift+F5", view -> view.controls.stop()));
    }

    private Menu help() {
        return menu(
                "_Help",
                item("Welcome and Examples", "", window::showWelcome),
                item("Keys of the Branch Tree", "F1", this::showKeys),
                item(
                        "About Heddle",
                        "",
                        () -> window.dialogs()
                                .tell(
                                        "Heddle " + Home.version(),
                                        "Free software under the Apache License 2.0. It bundles the fonts Inter and JetBrains Mono, under the SIL Open Font License.")));
    }

    private void showKeys() {
        GridPane keys = new GridPane(24, 8);
        for (List<String> key : KEYS_OF_THE_TREE) {
            keys.addRow(keys.getRowCount(), Widgets.wholeLabel(key.get(0), "code"), Widgets.label(key.get(1), "muted"));
        }
        window.dialogs().show("Keys of the branch tree", keys);
    }

    private static Menu menu(String name, MenuItem... items) {
        return new Menu(name, null, items);
    }

    private static MenuItem item(String name, String keys, Runnable action) {
        MenuItem item = new MenuItem(name);
        item.setAccelerator(keys.isEmpty() ? null : KeyCombination.keyCombination(keys));
        item.setOnAction(_ -> action.run());
        return item;
    }

    private MenuItem workspaceItem(String name, String keys, Consumer<WorkspaceView> action) {
        MenuItem item = item(name, keys, () -> inWorkspace(action));
        item.disableProperty().bind(window.viewProperty().map(Optional::isEmpty));
        return item;
    }

    private MenuItem textItem(String name, String keys, Consumer<CodeView> action) {
        return workspaceItem(name, keys, view -> view.editors.active().ifPresent(tab -> action.accept(tab.view)));
    }

    /** Its keys must not change text that the user is not looking at. */
    private MenuItem editItem(String name, String keys, Consumer<CodeView> action) {
        MenuItem item = textItem(name, keys, action);
        item.disableProperty()
                .bind(sceneProperty()
                        .flatMap(Scene::focusOwnerProperty)
                        .map(owner -> !(owner instanceof CodeArea))
                        .orElse(true));
        return item;
    }

    private void inWorkspace(Consumer<WorkspaceView> action) {
        window.viewProperty().get().ifPresent(action);
    }
}
