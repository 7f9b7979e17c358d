package dev.heddle.app.window;

import dev.heddle.view.Widgets;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** What stands in place of a result until there is one: why nothing ran by itself, and the buttons that run it. */
final class NotRunYet extends VBox {
    private final Label advice = Widgets.paragraph("", "muted");
    private final Button run;

    NotRunYet(RunControls controls, boolean hasDryRun) {
        getStyleClass().add("empty-state");
        run = Widgets.button("Run", controls::run, "run");
        run.setGraphic(Widgets.icon(Feather.PLAY));
        HBox actions = Widgets.row("actions", run);
        if (hasDryRun) {
            actions.getChildren().add(Widgets.button("Dry run", controls::dryRun, "small"));
        }
        actions.disableProperty().bind(controls.canRun.not());
        Label waiting = Widgets.paragraph("Another file is running. Wait for it to end, or press Stop.", "warn");
        controls.busy().subscribe(busy -> Widgets.show(waiting, busy));
        getChildren().addAll(new Label(), Widgets.paragraph("Not run yet", "empty-title"), advice, actions, waiting);
    }

    void explain(Ikon ikon, String why) {
        if (!why.equals(advice.getText())) {
            getChildren().set(0, Widgets.icon(ikon));
            advice.setText(why);
        }
    }

    @Override
    public void requestFocus() {
        run.requestFocus();
    }
}
