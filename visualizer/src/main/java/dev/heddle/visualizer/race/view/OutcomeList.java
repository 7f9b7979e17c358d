package dev.heddle.visualizer.race.view;

import dev.heddle.book.explore.Outcome;
import dev.heddle.book.ledger.Answer;
import dev.heddle.book.scenario.Step.Call;
import dev.heddle.view.Widgets;
import dev.heddle.visualizer.drawing.Counts;
import dev.heddle.visualizer.race.OutcomeFilter;
import dev.heddle.visualizer.race.Race;
import dev.heddle.visualizer.race.RaceModel;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Each outcome with its share of the orders and the answers that set it apart. */
final class OutcomeList extends VBox {
    private static final int MAX_ANSWERS_IN_WORDS = 3;
    private static final int MAX_ANSWERS_AS_SIGNS = 24;

    private final RaceModel model;
    private final ListView<Outcome> list = new ListView<>();
    private final ComboBox<OutcomeFilter> filter = new ComboBox<>();
    private final Label heading = Widgets.label("", "pane-title");
    private final ToggleButton compare = new ToggleButton("Compare");

    /** True while the controls are set from the model, so that they do not answer back. */
    private boolean following;

    OutcomeList(RaceModel model) {
        this.model = model;
        getStyleClass().add("outcome-list");
        list.setId("outcomes");
        list.setAccessibleText("Outcomes");
        list.setCellFactory(_ -> Widgets.listCell(this::cell, this::spoken));
        list.setMinHeight(0);
        filter.setId("outcome-filter");
        filter.setMaxWidth(Double.MAX_VALUE);
        Widgets.named(filter, "Show only the outcomes with an answer");
        compare.getStyleClass().add("tool");
        compare.setMinWidth(USE_PREF_SIZE);
        Widgets.named(compare, "Compare this outcome with another");
        compare.setOnAction(_ -> {
            if (compare.isSelected()) {
                model.compare();
            } else {
                model.comparedProperty().set(Optional.empty());
            }
        });
        getChildren()
                .addAll(
                        Widgets.row("pane-bar", heading, Widgets.spacer(), compare),
                        Widgets.column("filter", filter),
                        Widgets.growing(list));

        filter.valueProperty().subscribe((_, chosen) -> {
            if (!following && chosen != null) {
                model.filterProperty().set(chosen);
            }
        });
        list.getSelectionModel().selectedItemProperty().subscribe((_, chosen) -> {
            if (!following && chosen != null) {
                model.select(chosen);
            }
        });
        model.comparedProperty().subscribe(pair -> compare.setSelected(pair.isPresent()));
        model.raceProperty().subscribe(_ -> fill());
        model.filterProperty().subscribe((_, _) -> fill());
        model.stepper().positionProperty().subscribe(_ -> followStepper());
    }

    private void fill() {
        following = true;
        List<Outcome> listed = model.listedOutcomes();
        int all = model.race().exploration().outcomes().size();
        list.getSelectionModel().clearSelection();
        list.getItems().setAll(listed);
        if (!filter.getItems().equals(model.filters())) {
            filter.getItems().setAll(model.filters());
        }
        filter.setValue(model.filterProperty().get());
        heading.setText(listed.size() == all ? "OUTCOMES" : listed.size() + " OF " + all);
        compare.setDisable(all < 2);
        following = false;
        followStepper();
    }

    private void followStepper() {
        Outcome outcome = model.outcome();
        if (outcome.equals(list.getSelectionModel().getSelectedItem())) {
            return;
        }
        following = true;
        int index = list.getItems().indexOf(outcome);
        list.getSelectionModel().clearAndSelect(index);
        Widgets.scrollIntoView(list, index);
        following = false;
    }

    private Node cell(Outcome outcome) {
        BigInteger all = model.race().allOrders();
        Label name = Widgets.wholeLabel("Outcome " + outcome.number(), "strong");
        if (!outcome.broken().isEmpty()) {
            name.setGraphic(Widgets.icon(Feather.X_OCTAGON, "bad"));
            name.setTooltip(new Tooltip("Breaks an expectation"));
        }
        Label share = Widgets.label(Counts.percent(outcome.orders(), all), "muted");
        ProgressBar bar = new ProgressBar(Counts.share(outcome.orders(), all));
        bar.setMaxWidth(Double.MAX_VALUE);
        bar.setPrefWidth(40);
        Label orders = Widgets.wholeLabel(Counts.brief(outcome.orders(), "order"), "muted", "fine");
        return Widgets.column(
                "outcome",
                Widgets.row("head", name, Widgets.spacer(), share),
                Widgets.row("share", Widgets.growing(bar), orders),
                answers(outcome));
    }

    private Node answers(Outcome outcome) {
        List<Call> calls = model.race().undecided();
        boolean inWords = calls.size() <= MAX_ANSWERS_IN_WORDS;
        Pane answers = inWords ? new VBox() : new FlowPane();
        answers.getStyleClass().add("answers");
        if (answers instanceof FlowPane flow) {
            flow.setPrefWrapLength(160);
        }
        for (Call call : calls.subList(0, Math.min(calls.size(), MAX_ANSWERS_AS_SIGNS))) {
            Answer answer = outcome.answer(call);
            Node who = call.caller() == 0 ? Widgets.wholeLabel("then", "muted", "fine") : Widgets.badge(call.caller());
            HBox row = Widgets.row("answer", who, Widgets.sign(answer.tone()));
            if (inWords) {
                row.getChildren().add(Widgets.label(answer.word(), "fine", Widgets.style(answer.tone())));
            }
            Tooltip.install(row, new Tooltip(Race.name(call) + " → " + answer.word()));
            answers.getChildren().add(row);
        }
        if (calls.size() > MAX_ANSWERS_AS_SIGNS) {
            answers.getChildren().add(Widgets.label("+" + (calls.size() - MAX_ANSWERS_AS_SIGNS), "muted", "fine"));
        }
        return answers;
    }

    private String spoken(Outcome outcome) {
        return "Outcome " + outcome.number() + ", " + Counts.brief(outcome.orders(), "order")
                + (outcome.broken().isEmpty() ? "" : ", breaks an expectation");
    }
}
