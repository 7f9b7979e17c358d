package dev.heddle.editor.view;

import dev.heddle.editor.buffer.Buffer;
import dev.heddle.editor.buffer.Lines;
import dev.heddle.editor.edit.TextEdit;
import dev.heddle.editor.language.Context;
import dev.heddle.load.Language;
import dev.heddle.source.Diagnostic;
import dev.heddle.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntConsumer;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;

/** The text of one file, with its colours, problems and notes. */
public final class CodeView extends BorderPane {
    private final Language language;
    private final Buffer buffer;
    private final CodeText area;
    private final Keys keys;
    private final Marks marks = new Marks();
    private final FindBar findBar;
    private final Page page;
    private final CompletionList completion;
    private final Hover hover;
    private final Editing editing;
    private final ReadOnlyStringWrapper text;
    private final List<Runnable> markActions = new ArrayList<>();
    private Optional<Context> context = Optional.empty();
    private Runnable onFollow = () -> {};
    private IntConsumer onNavigate = _ -> {};

    public CodeView(String initial, Language language, String name) {
        this.language = language;
        this.text = new ReadOnlyStringWrapper(initial);
        this.buffer = new Buffer(initial);
        this.area = new CodeText(buffer);
        this.keys = new Keys(area, buffer);
        new Pointer(area, buffer).listen();
        this.findBar = new FindBar(this);
        this.page = new Page(area, buffer, language, marks);
        this.completion = new CompletionList(this);
        this.hover = new Hover(this, marks, completion);
        this.editing = new Editing(this);
        getStyleClass().add("code-view");
        area.setAccessibleText(name);
        setTop(findBar);
        setCenter(page.holder());
        getChildren().add(completion);
        listen();
    }

    private void listen() {
        buffer.onEdit(edit -> {
            marks.shift(edit);
            text.set(buffer.text());
            // What makes the edit may go on to select something, which the count is from.
            if (findBar.isVisible()) {
                Platform.runLater(findBar::refresh);
            }
        });
        area.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (!event.isShortcutDown() && !event.isShiftDown() && completion.takes(event.getCode())) {
                event.consume();
            } else {
                editing.onKey(event);
            }
        });
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE && findBar.isVisible()) {
                findBar.close();
                event.consume();
            }
        });
        area.addEventFilter(MouseEvent.MOUSE_CLICKED, _ -> onNavigate.accept(buffer.caret()));
        area.addEventFilter(KeyEvent.KEY_RELEASED, event -> {
            if (event.getCode().isNavigationKey()) {
                onNavigate.accept(buffer.caret());
            }
        });

        area.addEventHandler(MouseEvent.MOUSE_CLICKED, event -> {
            if (event.isShortcutDown()) {
                onFollow.run();
            }
        });
    }

    /** Shows at the caret what hovering there would. */
    public void explain() {
        hover.showAtCaret();
    }

    public void complete(boolean asked) {
        completion.open(asked);
    }

    /** The file as it was last checked, which may be a few keystrokes ago. */
    public void know(Context latest) {
        context = Optional.of(latest);
    }

    Optional<Context> context() {
        return context;
    }

    /** Empty until the text as it is now has been checked. */
    public Optional<Context> checked() {
        return context.filter(now -> now.text().equals(text()));
    }

    /** The action is called for a click with Ctrl, once the caret is there. */
    public void onFollow(Runnable action) {
        onFollow = action;
    }

    /** Moves the caret as the user would, for a choice that was made in another view of the text. */
    public void navigateTo(int offset) {
        buffer.moveTo(offset);
        onNavigate.accept(offset);
    }

    /** The action hears of new diagnostics, notes and marked steps. */
    public void onMarks(Runnable action) {
        markActions.add(action);
    }

    private void marksChanged() {
        markActions.forEach(Runnable::run);
        page.requestLayout();
    }

    /** Where they are in the text as it is now. */
    public List<Diagnostic> diagnostics() {
        return marks.problems.stream()
                .map(problem -> problem.diagnostic().at(problem.span()))
                .toList();
    }

    public List<LineNote> notes() {
        return marks.notes();
    }

    public List<Span> steps() {
        return marks.steps;
    }

    public Buffer buffer() {
        return buffer;
    }

    public Keys keys() {
        return keys;
    }

    public CodeText area() {
        return area;
    }

    public Language language() {
        return language;
    }

    public String text() {
        return text.get();
    }

    public ReadOnlyStringProperty textProperty() {
        return text.getReadOnlyProperty();
    }

    /** Changes only what differs, as one step of undo. */
    public void setText(String newText) {
        if (!newText.equals(text())) {
            TextEdit edit = TextEdit.between(text(), newText);
            int caret = edit.shift(buffer.caret());
            apply(edit);
            buffer.moveTo(caret);
        }
    }

    public void apply(TextEdit edit) {
        buffer.apply(edit);
    }

    /** Gives another view this text, its caret and each step of its undo and redo. This one is then only fit to dispose of. */
    public void handOverTo(CodeView next) {
        next.buffer.takeOver(buffer);
        next.area.followCaret();
    }

    public Span selection() {
        return buffer.selection();
    }

    public void select(Span span) {
        buffer.select(span.start(), span.end());
        reveal(span);
        area.followCaret();
    }

    /** Scrolls to the span, and leaves the caret where it is. */
    public void reveal(Span span) {
        area.reveal(span);
    }

    /** Both count from 1, and are held to the text. */
    public void goTo(int line, int column) {
        Span own = buffer.lines().spanOf(Math.clamp(line - 1L, 0, buffer.lines().count() - 1));
        select(Span.at(Math.clamp(own.start() + (column - 1L), own.start(), own.end())));
    }

    /** Such as {@code 6:31}, counted as diagnostics are. */
    public String caretPlace() {
        Lines lines = buffer.lines();
        int line = lines.lineOf(buffer.caret());
        return (line + 1) + ":"
                + (lines.text().codePointCount(lines.spanOf(line).start(), buffer.caret()) + 1);
    }

    /** The action hears of the caret when the user moves it without typing. */
    public void onNavigate(IntConsumer action) {
        onNavigate = onNavigate.andThen(action);
    }

    public void showDiagnostics(List<Diagnostic> diagnostics) {
        List<Marks.Squiggle> problems = diagnostics.stream()
                .map(found -> new Marks.Squiggle(found.span(), found))
                .toList();
        if (!problems.equals(marks.problems)) {
            marks.problems = problems;
            marksChanged();
        }
    }

    public void showNotes(List<LineNote> notes) {
        if (marks.takeNotes(notes)) {
            marksChanged();
        }
    }

    /** Shades the lines of the step that is chosen elsewhere. */
    public void markSteps(List<Span> steps) {
        if (!steps.equals(marks.steps)) {
            marks.steps = steps;
            marksChanged();
        }
    }

    void markMatches(List<Span> matches) {
        marks.matches = matches;
        page.requestLayout();
    }

    public void find(boolean replacing) {
        findBar.open(replacing);
    }

    public void findNext(boolean forward) {
        findBar.move(forward);
    }

    public void toggleComment() {
        editing.toggleComment();
    }

    public void dispose() {
        context = Optional.empty();
        completion.close();
        page.dispose();
        hover.hide();
    }
}
