package dev.heddle.editor.visual.view;

import dev.heddle.editor.view.CodeView;
import dev.heddle.editor.visual.Card;
import dev.heddle.editor.visual.VisualModel;
import dev.heddle.load.Declarations;
import dev.heddle.source.Place;
import dev.heddle.source.Span;
import dev.heddle.source.Words;
import dev.heddle.view.Picker;
import dev.heddle.view.Widgets;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.feather.Feather;

/** The visual view of a code view's text: its cards, and the form of the chosen one. The two share one history of undo. */
public final class VisualEditor extends BorderPane {
    /** What the window does for it. */
    public interface Surroundings {
        boolean agrees(String caution);

        void refuse(String why);

        void showText(Span span);
    }

    private final CodeView code;
    private final Surroundings surroundings;
    private final VisualModel model;
    private final CardBoard board;
    private final FormView form;
    private final ScrollPane scroll;
    private final SplitPane split;
    private final Node blank;
    private List<Card> built = List.of();
    private Optional<Place> revealed = Optional.empty();

    /** {@code blank} is shown while the file is of no kind that has cards. */
    public VisualEditor(CodeView code, Picker picker, Surroundings surroundings, Node blank) {
        this.code = code;
        this.surroundings = surroundings;
        this.blank = blank;
        model = new VisualModel(
                new VisualModel.Host() {
                    @Override
                    public String text() {
                        return code.text();
                    }

                    @Override
                    public void setText(String text) {
                        code.setText(text);
                    }

                    @Override
                    public boolean agrees(String caution) {
                        return surroundings.agrees(caution);
                    }

                    @Override
                    public void refuse(String why) {
                        surroundings.refuse(why);
                    }
                },
                code.language());
        form = new FormView(model, picker);
        board = new CardBoard(model, picker, this::choose, form::requestFocus);
        scroll = Widgets.scrolling(board);
        scroll.setFitToHeight(true);
        board.setMinHeight(USE_PREF_SIZE);
        split = new SplitPane(scroll, form);
        split.setOrientation(Orientation.VERTICAL);
        split.setDividerPositions(0.58);
        getStyleClass().add("visual-editor");
        model.revisionProperty().subscribe((_, _) -> update());
        code.textProperty().subscribe((_, _) -> readIfShown());
        sceneProperty().subscribe((_, _) -> {
            readIfShown();
            model.cardAt(code.selection().start())
                    .filter(_ -> getScene() != null)
                    .ifPresent(card -> model.select(card.place()));
        });
        code.onMarks(this::showMarks);
        // A click on a card, Run and Save all mean what has been typed, entered or not.
        board.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> form.commit());
        form.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode().isFunctionKey()
                    || event.getCode() == KeyCode.ESCAPE
                    || (event.isShortcutDown() && event.getCode() == KeyCode.S)) {
                form.commit();
            }
            if (event.getCode() == KeyCode.ESCAPE) {
                board.requestFocus();
            }
        });
        // A text field would keep these keys for a history of its own, which is empty unless it is being typed in.
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.isShortcutDown() && event.getCode() == KeyCode.Z && !form.isTyping()) {
                (event.isShiftDown() ? (Runnable) code.area()::redo : (Runnable) code.area()::undo).run();
                event.consume();
            }
        });
    }

    public void declare(Declarations declarations) {
        model.declare(declarations);
        readIfShown();
    }

    /** Chooses the card at an offset, and says whether there is one. */
    public boolean showAt(int offset) {
        Optional<Card> card = model.cardAt(offset).filter(_ -> model.obstacle().isEmpty());
        card.ifPresent(this::choose);
        return card.isPresent();
    }

    public void commit() {
        form.commit();
    }

    @Override
    public void requestFocus() {
        board.requestFocus();
    }

    private void readIfShown() {
        if (getScene() != null) {
            model.read();
        }
    }

    private void choose(Card card) {
        model.select(card.place());
        code.navigateTo(card.written().span().start());
    }

    private void update() {
        setTop(model.obstacle()
                .map(problem -> Widgets.row(
                        "notice",
                        Widgets.icon(Feather.LOCK, "warn"),
                        Widgets.paragraph("Read-only until the text parses. Line " + problem.line() + ": "
                                + Words.curled(problem.diagnostic().message()) + "."),
                        Widgets.spacer(),
                        Widgets.button(
                                "Go to the error",
                                () -> surroundings.showText(problem.diagnostic().span()),
                                "small")))
                .orElse(null));
        setCenter(!model.tops().isEmpty() ? split : model.obstacle().isEmpty() ? blank : null);
        split.setDisable(model.obstacle().isPresent());
        if (!looks(built).equals(looks(model.tops()))) {
            board.build();
        }
        built = model.tops();
        Optional<Node> chosen = board.showSelection();
        form.update();
        showMarks();
        if (!model.selected().map(Card::place).equals(revealed)) {
            revealed = model.selected().map(Card::place);
            chosen.ifPresent(node -> Platform.runLater(() -> reveal(node)));
        }
    }

    /** What the board is built from. A new check of the same text must not rebuild it under a click. */
    private static List<Object> looks(List<Card> tops) {
        return tops.stream()
                .flatMap(Card::all)
                .<Object>map(card -> List.of(
                        card.place(),
                        card.title(),
                        card.summary(),
                        card.lists().map(Card.Section::place).toList()))
                .toList();
    }

    private void showMarks() {
        if (getScene() != null) {
            board.showMarks(code.diagnostics(), code.notes(), code.steps());
            form.showProblems(code.diagnostics());
        }
    }

    private void reveal(Node node) {
        scroll.applyCss();
        scroll.layout();
        Bounds within = board.sceneToLocal(node.localToScene(node.getLayoutBounds()));
        double view = scroll.getViewportBounds().getHeight();
        double spare = board.getHeight() - view;
        if (within != null && spare > 0) {
            scroll.setVvalue(
                    Math.min(within.getMinY() - 12, Math.max(scroll.getVvalue() * spare, within.getMaxY() + 44 - view))
                            / spare);
        }
    }
}
