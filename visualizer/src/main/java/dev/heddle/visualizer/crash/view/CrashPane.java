package dev.heddle.visualizer.crash.view;

import dev.heddle.crash.Played;
import dev.heddle.crashtest.CrashWords;
import dev.heddle.view.Widgets;
import dev.heddle.visualizer.crash.CrashModel;
import dev.heddle.visualizer.crash.ScheduleGrid;
import dev.heddle.visualizer.drawing.Theme;
import dev.heddle.visualizer.view.DrawingPane;
import dev.heddle.visualizer.view.StepBar;
import dev.heddle.visualizer.view.TreePane;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Slider;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A crash test: its schedules as a tree and a grid, and below them the chosen one replayed event by event. */
public final class CrashPane extends SplitPane {
    private static final double PLAY_STEP_MS = 600;

    private final CrashModel model;
    private final ObservableValue<Theme> theme;
    private final DrawingPane grid;
    private final HBox replays = new HBox();
    private final Slider scrubber = new Slider();
    private final Label place = Widgets.wholeLabel("", "step-place");
    private final javafx.animation.Timeline player = new javafx.animation.Timeline();

    public CrashPane(CrashModel model, ObservableValue<Theme> theme) {
        this.model = model;
        this.theme = theme;
        this.grid = new DrawingPane(theme);
        TreePane<Played> tree = new TreePane<>(model.stepper(), theme);
        StepBar.takeKeys(model.stepper(), tree);
        VBox lower = Widgets.column("stepping", bar(), Widgets.growing(replays));
        lower.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
        HBox upper = new HBox(Widgets.growing(tree), gridColumn());
        Stream.of(upper, lower).forEach(part -> part.setMinHeight(120));
        replays.setMinHeight(0);
        place.setId("event-place");
        getItems().addAll(upper, lower);
        setOrientation(Orientation.VERTICAL);
        setDividerPositions(0.54);
        Stream.of(model.mainProperty(), model.besideProperty()).forEach(cause -> cause.subscribe(_ -> showReplays()));
        model.atProperty().subscribe(_ -> showEvent());
        sceneProperty().subscribe((_, _) -> player.stop());
    }

    @Override
    public void requestFocus() {
        scrubber.requestFocus();
    }

    private ScheduleGrid cells() {
        return new ScheduleGrid(model.schedules(), grid.getWidth());
    }

    private Node gridColumn() {
        grid.setId("schedules");
        grid.setFocusTraversable(true);
        grid.setAccessibleText("Schedules, simplest first. The arrow keys choose one.");
        grid.show(view -> cells().draw(model.schedule(), view));
        grid.onPan((_, y) ->
                grid.look(0, Math.clamp(grid.view().y() - y, 0, Math.max(0, cells().height() - grid.getHeight())), 1));
        Function<MouseEvent, Optional<Played>> under = event ->
                cells().at(event.getX(), grid.inDrawing(0, event.getY()).y());
        Label legend = Widgets.paragraph("", "muted", "fine");
        Consumer<Optional<Played>> explain =
                played -> legend.setText(played.map(each -> CrashWords.schedule(each) + "\n" + CrashWords.ending(each))
                        .orElse("How often the effect fired.\n? is outcome unknown."));
        explain.accept(Optional.empty());
        grid.setOnMouseMoved(event -> explain.accept(under.apply(event)));
        grid.setOnMouseExited(_ -> explain.accept(Optional.empty()));
        grid.setOnMouseClicked(event -> {
            grid.requestFocus();
            under.apply(event).ifPresent(played -> model.choose(played.schedule()));
        });
        grid.setOnKeyPressed(event -> {
            if (event.getCode().isArrowKey()) {
                List<Played> all = model.schedules();
                int move = event.getCode() == KeyCode.LEFT || event.getCode() == KeyCode.UP ? -1 : 1;
                model.choose(all.get(Math.floorMod(model.chosenIndex() + move, all.size()))
                        .schedule());
                event.consume();
            }
        });
        return Widgets.column(
                "outcome-list",
                Widgets.row("pane-bar", Widgets.label("SCHEDULES", "pane-title")),
                Widgets.growing(grid),
                Widgets.column("filter", legend));
    }

    private Node bar() {
        Button play = Widgets.iconButton(Feather.PLAY, "Play or pause", this::playOrPause);
        player.setCycleCount(Animation.INDEFINITE);
        player.getKeyFrames().add(new KeyFrame(javafx.util.Duration.millis(PLAY_STEP_MS), _ -> {
            step(1);
            if (model.atProperty().get() == model.length()) {
                player.stop();
            }
        }));
        player.statusProperty()
                .subscribe(status -> play.setGraphic(
                        Widgets.icon(status == Animation.Status.RUNNING ? Feather.PAUSE : Feather.PLAY)));
        scrubber.setId("scrubber");
        scrubber.setAccessibleText("The event of the replay");
        scrubber.setMinWidth(40);
        scrubber.valueProperty().subscribe((_, value) -> model.goTo((int) Math.round(value.doubleValue())));
        MenuButton beside = new MenuButton("Beside");
        Widgets.named(beside, "Replay another system on the same schedule");
        beside.setMinWidth(USE_PREF_SIZE);
        for (Optional<CrashModel.Player> other : Stream.concat(
                        Stream.of(Optional.<CrashModel.Player>empty()),
                        model.others().stream().map(Optional::of))
                .toList()) {
            beside.getItems()
                    .add(Widgets.menuItem(
                            other.map(Object::toString).orElse("Nothing"), () -> model.replayBeside(other)));
        }
        HBox bar = Widgets.row(
                "pane-bar",
                Widgets.iconButton(Feather.CHEVRON_LEFT, "One event back (Left)", () -> step(-1)),
                play,
                Widgets.iconButton(Feather.CHEVRON_RIGHT, "One event on (Right)", () -> step(1)),
                place,
                Widgets.growing(scrubber),
                beside);
        bar.getStyleClass().add("step-bar");
        return bar;
    }

    private void playOrPause() {
        if (player.getStatus() == Animation.Status.RUNNING) {
            player.stop();
        } else {
            model.goTo(
                    model.atProperty().get() == model.length()
                            ? 0
                            : model.atProperty().get());
            player.playFromStart();
        }
    }

    private void step(int events) {
        model.goTo(model.atProperty().get() + events);
    }

    private void onKey(KeyEvent event) {
        switch (event.getCode()) {
            case LEFT -> step(-1);
            case RIGHT -> step(1);
            case HOME -> model.goTo(0);
            case END -> model.goTo(model.length());
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void showReplays() {
        List<CrashModel.Shown> shown = Stream.concat(
                        Stream.of(model.mainProperty().get()), model.besideProperty().get().stream())
                .toList();
        replays.getChildren()
                .setAll(shown.stream()
                        .map(each -> Widgets.growing(new ReplayView(each, shown.size() > 1, theme, schedule -> {
                            requestFocus();
                            model.choose(schedule);
                        })))
                        .toList());
        scrubber.setMax(Math.max(1, model.length()));
        grid.repaint();
        if (grid.getHeight() > 0) {
            grid.reveal(cells().cell(model.chosenIndex()).grown(3));
        }
        showEvent();
    }

    private void showEvent() {
        int at = model.atProperty().get();
        place.setText(
                (model.schedule().isEmpty() ? "no crash:" : model.schedule().toString()) + "  event " + at + " of "
                        + model.length());
        if (Math.round(scrubber.getValue()) != at) {
            scrubber.setValue(at);
        }
        replays.getChildren().forEach(view -> ((ReplayView) view).show(at));
    }
}
