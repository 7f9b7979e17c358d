package dev.heddle.visualizer.race.view;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.heddle.book.explore.Outcome;
import dev.heddle.book.ledger.Answer;
import dev.heddle.book.scenario.Step.Call;
import dev.heddle.source.Words;
import dev.heddle.tree.Branch;
import dev.heddle.view.Widgets;
import dev.heddle.visualizer.drawing.Counts;
import dev.heddle.visualizer.race.OutcomeFilter;
import dev.heddle.visualizer.race.Race;
import dev.heddle.visualizer.race.RaceModel;
import dev.heddle.visualizer.race.Taken;
import dev.heddle.visualizer.view.OutcomeCell;
import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Each outcome with its share of the orders and the answers that set it apart. */
final class OutcomeList extends VBox {
    private static final int MAX_ANSWERS_IN_WORDS = 3;
    private static final int MAX_ANSWERS_AS_SIGNS = 24;
    private static final int MAX_TALLIES = 6;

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
        model.takenProperty().subscribe((_, _) -> list.refresh());
        model.stepper().positionProperty().subscribe(_ -> followStepper());
    }

    private void fill() {
        following = true;
        List<Outcome> listed = model.listedOutcomes();
        BigInteger all = model.race().exploration().outcomeCount();
        BigInteger shown = listed.stream().map(model.race()::size).reduce(BigInteger.ZERO, BigInteger::add);
        list.getSelectionModel().clearSelection();
        list.getItems().setAll(listed);
        if (!filter.getItems().equals(model.filters())) {
            filter.getItems().setAll(model.filters());
        }
        filter.setValue(model.filterProperty().get());
        heading.setText(shown.equals(all) ? "OUTCOMES" : Counts.brief(shown) + " OF " + Counts.brief(all));
        compare.setDisable(all.equals(BigInteger.ONE));
        following = false;
        followStepper();
    }

    private void followStepper() {
        // The stepper moves to a new result before the rows are its own, and then `fill` follows it.
        if (!model.race().exploration().equals(model.raceProperty().get().exploration())) {
            return;
        }
        Outcome outcome = model.outcome();
        Outcome row = list.getSelectionModel().getSelectedItem();
        if (row != null && model.race().standsFor(row, outcome)) {
            return;
        }
        following = true;
        int index = IntStream.range(0, list.getItems().size())
                .filter(i -> model.race().standsFor(list.getItems().get(i), outcome))
                .findFirst()
                .orElse(-1);
        list.getSelectionModel().clearAndSelect(index);
        Widgets.scrollIntoView(list, index);
        following = false;
    }

    private Node cell(Outcome outcome) {
        Label name = Widgets.wholeLabel(model.race().name(outcome), "strong");
        if (model.race().breaks(outcome)) {
            name.setGraphic(Widgets.icon(Feather.X_OCTAGON, "bad"));
            Widgets.explained(name, "Breaks an expectation");
        }
        VBox cell =
                OutcomeCell.of(name, model.race().orders(outcome), model.race().allOrders());
        Collection<List<Outcome.Tally>> tallies = model.race().tallies(outcome).stream()
                .collect(groupingBy(Race::words, LinkedHashMap::new, toList()))
                .values();
        tallies.stream().limit(MAX_TALLIES).map(OutcomeList::tally).forEach(cell.getChildren()::add);
        if (tallies.size() > MAX_TALLIES) {
            cell.getChildren().add(Widgets.label("and " + (tallies.size() - MAX_TALLIES) + " more", "muted", "fine"));
        }
        cell.getChildren().add(answers(outcome));
        Taken taken = model.takenProperty().get();
        if (taken.runs() > 0) {
            int times = taken.timesOf(model.race(), outcome);
            String style = times > 0 ? "good" : "muted";
            cell.getChildren()
                    .add(Widgets.row(
                            "answer",
                            Widgets.icon(Feather.DATABASE, style),
                            Widgets.label(
                                    "taken in " + times + " of " + Words.count(taken.runs(), "run"), "fine", style)));
        }
        return cell;
    }

    /** Of sets of callers that fared the same. */
    private static Node tally(List<Outcome.Tally> same) {
        String words = Race.words(same.getFirst());
        Branch.Tone tone = same.getFirst().answers().getFirst().tone();
        HBox row = Widgets.row(
                "answer",
                Widgets.sign(tone),
                Widgets.label(words + (same.size() > 1 ? " (×" + same.size() + ")" : ""), "fine", Widgets.style(tone)));
        return Widgets.explained(
                row,
                same.stream()
                        .map(tally -> "\namong the callers like "
                                + Race.name(tally.calls().getFirst()))
                        .collect(joining("", words, "")));
    }

    private Node answers(Outcome outcome) {
        List<Call> calls = model.race().telling(outcome);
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
            answers.getChildren().add(Widgets.explained(row, Race.name(call) + " → " + answer.word()));
        }
        if (calls.size() > MAX_ANSWERS_AS_SIGNS) {
            answers.getChildren().add(Widgets.label("+" + (calls.size() - MAX_ANSWERS_AS_SIGNS), "muted", "fine"));
        }
        return answers;
    }

    private String spoken(Outcome outcome) {
        return model.race().name(outcome) + ", " + Counts.brief(model.race().orders(outcome), "order")
                + (model.race().breaks(outcome) ? ", breaks an expectation" : "");
    }
}
