package dev.heddle.editor.visual.view;

import dev.heddle.editor.edit.Refusal;
import dev.heddle.editor.visual.Form;
import dev.heddle.editor.visual.Form.Row;
import dev.heddle.editor.visual.Typing;
import dev.heddle.editor.visual.VisualModel;
import dev.heddle.provider.Args;
import dev.heddle.schema.Shape;
import dev.heddle.source.Element.Scalar;
import dev.heddle.source.Elements;
import dev.heddle.source.Words;
import dev.heddle.view.Widgets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The controls of a form's rows, and what has been typed in them but is not yet in the text. */
final class Inputs {
    enum Kind {
        HEADING,
        CHOICE,
        FLAG,
        LINE,
        LINES
    }

    /** A control, and how to show its row's latest value. */
    record Input(Node control, Consumer<Row> refresh) {}

    private final VisualModel model;
    private final Consumer<List<Row>> offer;
    private final Runnable onEntered;
    private final Map<String, String> refusals = new HashMap<>();
    private @Nullable Runnable pending;

    /** {@code offer} is given the fields that may be added to a group, and {@code onEntered} follows each entry. */
    Inputs(VisualModel model, Consumer<List<Row>> offer, Runnable onEntered) {
        this.model = model;
        this.offer = offer;
        this.onEntered = onEntered;
    }

    void commit() {
        Runnable action = pending;
        pending = null;
        if (action != null) {
            action.run();
        }
    }

    boolean isTyping() {
        return pending != null;
    }

    /** Why what was typed was not taken, by the id of its row. */
    Map<String, String> refusals() {
        return Map.copyOf(refusals);
    }

    void forget() {
        pending = null;
        refusals.clear();
    }

    static Kind kindOf(Row row) {
        Shape shape = row.field().shape();
        if (row.kind() == Form.Kind.HEADING) {
            return Kind.HEADING;
        }
        if (row.value() instanceof Scalar text && text.text().contains("\n")) {
            return Kind.LINES;
        }
        boolean single = row.value() == null || row.value() instanceof Scalar;
        return single && shape instanceof Shape.Choice
                ? Kind.CHOICE
                : single
                                && shape instanceof Shape.Flag
                                && !Typing.shown(row.value(), shape).contains("${")
                        ? Kind.FLAG
                        : Kind.LINE;
    }

    Input of(Supplier<Row> row) {
        return switch (kindOf(row.get())) {
            case HEADING -> heading(row);
            case CHOICE -> choice(row);
            case FLAG -> flag(row);
            case LINE -> text(new TextField(), row);
            case LINES -> text(new TextArea(), row);
        };
    }

    private Input heading(Supplier<Row> row) {
        Button more = Widgets.iconButton(
                Feather.PLUS,
                "Add to " + row.get().field().name(),
                () -> offer.accept(row.get().additions()));
        more.setVisible(!row.get().additions().isEmpty());
        return new Input(more, _ -> {});
    }

    private Input flag(Supplier<Row> row) {
        CheckBox box = new CheckBox();
        box.setOnAction(_ -> model.set(row.get(), Elements.raw(String.valueOf(box.isSelected()))));
        return new Input(
                box,
                now -> box.setSelected(
                        Args.truth(now.value() == null ? now.field().fallback() : Typing.shown(now.value(), Shape.FLAG))
                                .orElse(false)));
    }

    private Input choice(Supplier<Row> row) {
        ComboBox<String> box = new ComboBox<>();
        box.setMaxWidth(Double.MAX_VALUE);
        box.setVisibleRowCount(12);
        // While its list is open the arrow keys only look around, since a new choice may remove fields.
        boolean[] taking = {false};
        Runnable take = () -> {
            if (!taking[0]
                    && box.getScene() != null
                    && !box.isShowing()
                    && box.getValue() != null
                    && !box.getValue().equals(Typing.shown(row.get().value(), Shape.TEXT))) {
                // The model may ask first, and other events run while it waits.
                taking[0] = true;
                model.set(row.get(), Elements.text(box.getValue()));
                taking[0] = false;
            }
        };
        Stream.<ObservableValue<?>>of(box.valueProperty(), box.showingProperty())
                .forEach(cause -> cause.subscribe((_, _) -> Platform.runLater(take)));
        return new Input(box, now -> {
            List<String> words = ((Shape.Choice) now.field().shape())
                    .words().stream().map(Shape.Word::text).toList();
            if (!words.equals(box.getItems())) {
                box.getItems().setAll(words);
            }
            box.setPromptText(now.field().fallback());
            box.setValue(now.value() == null ? null : Typing.shown(now.value(), Shape.TEXT));
        });
    }

    private interface Entering {
        void enter(Row row, String typed) throws Refusal;
    }

    private Input text(TextInputControl field, Supplier<Row> row) {
        Function<Row, String> value =
                now -> Typing.shown(now.value(), now.field().shape());
        if (field instanceof TextArea area) {
            area.setPrefRowCount(4);
        }
        field.setPromptText(
                row.get().field().fallback().isEmpty()
                        ? Words.curled(row.get().field().help())
                        : row.get().field().fallback());
        return new Input(field, typed(field, row, value, model::type));
    }

    Node key(Supplier<Row> row) {
        TextField field = new TextField();
        field.setAccessibleText("Name");
        field.setPrefColumnCount(7);
        typed(field, row, now -> now.field().name(), (now, typed) -> model.rename(now, typed.strip()))
                .accept(row.get());
        return field;
    }

    /** Enters what is typed on Enter or on leaving. Gives what shows a row's value, unless the user is typing over it. */
    private Consumer<Row> typed(
            TextInputControl field, Supplier<Row> row, Function<Row, String> value, Entering entering) {
        boolean[] typing = {false};
        boolean[] showing = {false};
        Runnable enter = () -> {
            try {
                typing[0] = false;
                refusals.remove(row.get().id());
                if (!field.getText().equals(value.apply(row.get()))) {
                    entering.enter(row.get(), field.getText());
                }
            } catch (Refusal e) {
                typing[0] = true;
                refusals.put(row.get().id(), e.getMessage());
            }
            onEntered.run();
        };
        field.textProperty().subscribe((_, _) -> {
            if (!showing[0]) {
                typing[0] = true;
                pending = enter;
            }
        });
        field.focusedProperty().subscribe((_, focused) -> {
            if (!focused) {
                commit();
            }
        });
        if (field instanceof TextField line) {
            line.setOnAction(_ -> commit());
        }
        return now -> {
            if (!typing[0] && !field.getText().equals(value.apply(now))) {
                showing[0] = true;
                field.setText(value.apply(now));
                showing[0] = false;
            }
        };
    }
}
