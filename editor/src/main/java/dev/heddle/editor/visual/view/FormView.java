package dev.heddle.editor.visual.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.heddle.editor.edit.Refusal;
import dev.heddle.editor.visual.Card;
import dev.heddle.editor.visual.Form;
import dev.heddle.editor.visual.Form.Row;
import dev.heddle.editor.visual.Typing;
import dev.heddle.editor.visual.VisualModel;
import dev.heddle.provider.Args;
import dev.heddle.schema.Shape;
import dev.heddle.source.Diagnostic;
import dev.heddle.source.Element.Scalar;
import dev.heddle.source.Elements;
import dev.heddle.source.Severity;
import dev.heddle.source.Words;
import dev.heddle.view.Picker;
import dev.heddle.view.Widgets;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.HPos;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The form of the chosen card. It is built again only when its rows change, so that an edit keeps the caret. */
final class FormView extends VBox {
    private static final double INDENT = 10;

    /** A row's controls, and how to show its latest value. */
    private record Shown(Node control, Label error, Consumer<Row> refresh) {}

    private final VisualModel model;
    private final Picker picker;
    private final Runnable toCards;
    private final Label title = Widgets.label("", "strong");
    private final HBox bar = Widgets.row("pane-bar");
    private final VBox problems = Widgets.column("form-problems");
    private final GridPane grid = new GridPane();
    private final Map<String, Shown> shown = new LinkedHashMap<>();
    private final Map<String, Row> rows = new HashMap<>();
    private final Map<String, String> refusals = new HashMap<>();
    private List<Object> structure = List.of();
    private List<Diagnostic> diagnostics = List.of();
    private @Nullable Runnable pending;

    /** {@code toCards} takes the focus to the cards, where it belongs after an action on a whole one. */
    FormView(VisualModel model, Picker picker, Runnable toCards) {
        this.toCards = toCards;
        this.model = model;
        this.picker = picker;
        setId("form");
        setMinHeight(70);
        grid.getStyleClass().add("form");
        grid.getColumnConstraints()
                .addAll(
                        new ColumnConstraints(70, USE_COMPUTED_SIZE, 170),
                        new ColumnConstraints(60, 60, Double.MAX_VALUE, Priority.ALWAYS, HPos.LEFT, true));
        getChildren().addAll(bar, Widgets.growing(Widgets.scrolling(new VBox(problems, grid))));
    }

    /** Writes what is typed and not yet entered. */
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

    @Override
    public void requestFocus() {
        shown.values().stream()
                .map(Shown::control)
                .filter(control -> control instanceof TextInputControl)
                .findFirst()
                .or(() -> shown.values().stream().map(Shown::control).findFirst())
                .ifPresent(Node::requestFocus);
    }

    void update() {
        Card card = model.selected().orElse(null);
        if (card == null) {
            return;
        }
        Form form = model.form().orElseThrow();
        rows.clear();
        form.rows().forEach(row -> rows.put(row.id(), row));
        title.setText(card.title());
        List<Object> now = List.of(
                card.place(),
                form.additions().size(),
                form.rows().stream()
                        .map(row -> List.of(
                                row.id(), controlKind(row), row.additions().size()))
                        .toList());
        if (!now.equals(structure)) {
            Optional<String> focused = shown.entrySet().stream()
                    .filter(entry -> holdsFocus(entry.getValue().control()))
                    .map(Map.Entry::getKey)
                    .findFirst();
            boolean hadFocus = holdsFocus(this);
            Set<String> before = structure.isEmpty() || !structure.getFirst().equals(card.place())
                    ? rows.keySet()
                    : Set.copyOf(shown.keySet());
            structure = now;
            build(card, form);
            form.rows().stream()
                    .filter(row -> hadFocus && row.kind() == Form.Kind.VALUE && !before.contains(row.id()))
                    .map(Row::id)
                    .findFirst()
                    .or(() -> focused)
                    .map(shown::get)
                    .ifPresent(row -> row.control().requestFocus());
        }

        form.rows().forEach(row -> requireNonNull(shown.get(row.id())).refresh().accept(row));

        showProblems(diagnostics);
    }

    /** A combo box can claim {@code isFocusWithin} while the focus is elsewhere. */
    private static boolean holdsFocus(Node node) {
        return node.getScene() != null
                && Stream.iterate(node.getScene().getFocusOwner(), Objects::nonNull, Node::getParent)
                        .anyMatch(node::equals);
    }

    void showProblems(List<Diagnostic> found) {
        diagnostics = found;
        Map<String, String> errors = new HashMap<>(refusals);
        problems.getChildren().clear();
        Form form = model.form().orElse(null);
        for (Diagnostic problem : found) {
            int at = problem.span().start();
            if (form != null
                    && problem.severity() != Severity.INFO
                    && model.cardAt(at).map(Card::place).equals(model.selected().map(Card::place))) {
                // What is missing is reported at its group's first key, and belongs on its own empty field.
                form.rows().stream()
                        .filter(row -> row.value() == null
                                && row.kind() == Form.Kind.VALUE
                                && problem.message().contains("`" + row.field().name() + "`"))
                        .findFirst()
                        .or(() -> form.rowAt(at))
                        .ifPresentOrElse(
                                row -> errors.putIfAbsent(row.id(), Words.sentence(problem.message())),
                                () -> problems.getChildren()
                                        .add(Widgets.row(
                                                "problem",
                                                Widgets.sign(problem.severity()),
                                                Widgets.paragraph(
                                                        Words.curled(Words.sentence(problem.message())), "fine"))));
            }
        }
        shown.forEach((id, row) -> {
            row.error().setText(Words.curled(errors.getOrDefault(id, "")));
            Widgets.show(row.error(), errors.containsKey(id));
            Widgets.markWrong(row.control(), errors.containsKey(id));
        });
        Widgets.show(problems, !problems.getChildren().isEmpty());
    }

    private void build(Card card, Form form) {
        pending = null;
        refusals.clear();
        shown.clear();
        grid.getChildren().clear();
        bar.getChildren().setAll(title, Widgets.spacer());
        if (!form.additions().isEmpty()) {
            Button more = Widgets.button(
                    "Field", () -> offer(model.form().orElseThrow().additions()), "tool");
            more.setGraphic(Widgets.icon(Feather.PLUS));
            more.setId("add-field");
            bar.getChildren().add(Widgets.named(more, "Add a field"));
        }
        if (card.isInList()) {
            Consumer<Consumer<Card>> onChosen = action -> {
                toCards.run();
                model.selected().ifPresent(action);
            };
            bar.getChildren()
                    .addAll(
                            Widgets.iconButton(
                                    Feather.ARROW_UP,
                                    "Move up (Alt+Up)",
                                    () -> onChosen.accept(now -> model.nudge(now, -1))),
                            Widgets.iconButton(
                                    Feather.ARROW_DOWN,
                                    "Move down (Alt+Down)",
                                    () -> onChosen.accept(now -> model.nudge(now, 1))),
                            Widgets.iconButton(
                                    Feather.COPY,
                                    "Duplicate (Ctrl+D)",
                                    () -> onChosen.accept(now -> model.duplicate(now.place()))),
                            Widgets.iconButton(
                                    Feather.TRASH_2,
                                    "Delete (Del)",
                                    () -> onChosen.accept(now -> model.delete(now.place()))));
        }
        form.rows().forEach(this::addRow);
    }

    private void offer(List<Row> additions) {
        if (additions.size() == 1) {
            model.add(additions.getFirst());
        } else {
            picker.show(
                    "Add a field",
                    additions.stream()
                            .map(row -> new Picker.Item(
                                    row.field().name(), Words.curled(row.field().help()), "", () -> model.add(row)))
                            .toList());
        }
    }

    private static String controlKind(Row row) {
        Shape shape = row.field().shape();
        if (row.kind() == Form.Kind.HEADING) {
            return "heading";
        }
        if (row.value() instanceof Scalar text && text.text().contains("\n")) {
            return "lines";
        }
        boolean single = row.value() == null || row.value() instanceof Scalar;
        return single && shape instanceof Shape.Choice
                ? "choice"
                : single
                                && shape instanceof Shape.Flag
                                && !Typing.shown(row.value(), shape).contains("${")
                        ? "flag"
                        : "line";
    }

    private void addRow(Row first) {
        Supplier<Row> row = () -> requireNonNullElse(rows.get(first.id()), first);
        Label error = Widgets.paragraph("", "bad", "fine");
        Shown own = switch (controlKind(first)) {
            case "heading" -> heading(row, error);
            case "choice" -> choice(row, error);
            case "flag" -> flag(row, error);
            case String kind -> text(kind.equals("lines") ? new TextArea() : new TextField(), row, error);
        };
        String name = first.field().name().isEmpty()
                ? first.place().parent().last() + " " + (first.place().index() + 1)
                : first.field().name();
        own.control().setId("field-" + name.replace(' ', '-'));
        own.control().setAccessibleText(name);
        own.control().setAccessibleHelp(first.field().help());
        Button remove = Widgets.iconButton(Feather.X, "Remove " + name, () -> model.remove(row.get()));
        remove.setFocusTraversable(!(own.control() instanceof TextInputControl)
                || first.field().name().isEmpty()
                || first.hasOwnName());
        Node label = first.hasOwnName()
                ? key(row)
                : Widgets.label(first.field().name(), first.kind() == Form.Kind.HEADING ? "strong" : "muted");
        if (label instanceof Label words && !first.field().help().isEmpty()) {
            words.setTooltip(new Tooltip(Words.curled(first.field().help())));
        }
        GridPane.setMargin(label, new Insets(0, 0, 0, first.depth() * INDENT));
        int line = 2 * shown.size();
        Node control = first.field().shape() instanceof Shape.Amount amount
                ? Widgets.row(
                        "amount", Widgets.growing(own.control()), Widgets.wholeLabel(amount.unit(), "muted", "fine"))
                : own.control();
        grid.addRow(line, label, control, remove);
        grid.add(error, 1, line + 1, 2, 1);
        shown.put(
                first.id(),
                new Shown(own.control(), error, own.refresh().andThen(now -> remove.setVisible(now.isRemovable()))));
    }

    private Shown heading(Supplier<Row> row, Label error) {
        Button more = Widgets.iconButton(
                Feather.PLUS,
                "Add to " + row.get().field().name(),
                () -> offer(row.get().additions()));
        more.setVisible(!row.get().additions().isEmpty());
        return new Shown(more, error, _ -> {});
    }

    private Shown flag(Supplier<Row> row, Label error) {
        CheckBox box = new CheckBox();
        box.setOnAction(_ -> model.set(row.get(), Elements.raw(String.valueOf(box.isSelected()))));
        return new Shown(
                box,
                error,
                now -> box.setSelected(
                        Args.truth(now.value() == null ? now.field().fallback() : Typing.shown(now.value(), Shape.FLAG))
                                .orElse(false)));
    }

    private Shown choice(Supplier<Row> row, Label error) {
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
        return new Shown(box, error, now -> {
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

    private Shown text(TextInputControl field, Supplier<Row> row, Label error) {
        Function<Row, String> value =
                now -> Typing.shown(now.value(), now.field().shape());
        if (field instanceof TextArea area) {
            area.setPrefRowCount(4);
        }
        field.setPromptText(
                row.get().field().fallback().isEmpty()
                        ? Words.curled(row.get().field().help())
                        : row.get().field().fallback());
        return new Shown(field, error, typed(field, row, value, model::type));
    }

    private Node key(Supplier<Row> row) {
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
            showProblems(diagnostics);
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
