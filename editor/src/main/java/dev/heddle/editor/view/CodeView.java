package dev.heddle.editor.view;

import dev.heddle.editor.edit.TextEdit;
import dev.heddle.editor.language.Brackets;
import dev.heddle.editor.language.Comments;
import dev.heddle.editor.language.Context;
import dev.heddle.editor.language.Indentation;
import dev.heddle.editor.language.Navigation;
import dev.heddle.load.Language;
import dev.heddle.source.Diagnostic;
import dev.heddle.source.Span;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.BorderPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.event.MouseOverTextEvent;
import org.fxmisc.richtext.model.PlainTextChange;
import org.fxmisc.richtext.model.TwoDimensional;

/** The text of one file, with its colours, problems and notes. */
public final class CodeView extends BorderPane {
    private static final Duration HOVER_DELAY = Duration.ofMillis(300);

    private final Language language;
    private final CodeText area = new CodeText();
    private final Marks marks = new Marks();
    private final Styler styler;
    private final FindBar findBar;
    private final Tooltip hover = new Tooltip();
    private final Set<Gutter> gutters = Collections.newSetFromMap(new WeakHashMap<>());
    private final ReadOnlyStringWrapper text;
    private final CompletionList completion = new CompletionList(this);
    private final List<Runnable> markActions = new ArrayList<>();
    private Optional<Context> context = Optional.empty();
    private Runnable onFollow = () -> {};
    private IntConsumer onNavigate = _ -> {};
    private boolean refreshQueued;
    private boolean edited;
    private boolean disposed;
    private boolean replaying;

    public CodeView(String initial, Language language, String name) {
        this.language = language;
        this.text = new ReadOnlyStringWrapper(initial);
        this.styler = new Styler(area, language, marks);
        this.findBar = new FindBar(this);
        getStyleClass().add("code-view");
        area.replaceText(initial);
        area.getUndoManager().forgetHistory();
        area.moveTo(0);
        area.showParagraphAtTop(0);
        area.setAccessibleText(name);
        area.setParagraphGraphicFactory(index -> {
            Gutter gutter = new Gutter(area, marks, index);
            gutters.add(gutter);
            return gutter;
        });
        setTop(findBar);
        setCenter(new VirtualizedScrollPane<>(area));
        getChildren().add(completion);
        hover.getStyleClass().add("hover");
        listen();
        listenForCompletion();
        queueRefresh();
    }

    private void listen() {
        area.multiPlainChanges().subscribe(changes -> {
            if (replaying) {
                return;
            }
            String changed = text.get();
            for (PlainTextChange change : changes) {
                TextEdit edit =
                        new TextEdit(new Span(change.getPosition(), change.getRemovalEnd()), change.getInserted());
                marks.shift(edit);
                changed = edit.applyTo(changed);
            }
            edited = true;
            text.set(changed);
            queueRefresh();
        });
        Stream.of(
                        area.caretPositionProperty(),
                        area.estimatedScrollYProperty(),
                        area.estimatedScrollXProperty(),
                        area.layoutBoundsProperty())
                .forEach(cause -> cause.subscribe((_, _) -> queueRefresh()));
        area.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE && findBar.isVisible()) {
                findBar.close();
                event.consume();
            }
        });
        area.addEventFilter(MouseEvent.MOUSE_CLICKED, _ -> onNavigate.accept(area.getCaretPosition()));
        area.addEventFilter(KeyEvent.KEY_RELEASED, event -> {
            if (event.getCode().isNavigationKey()) {
                onNavigate.accept(area.getCaretPosition());
            }
        });
        area.setMouseOverTextDelay(HOVER_DELAY);
        area.addEventHandler(MouseOverTextEvent.MOUSE_OVER_TEXT_BEGIN, event -> {
            explain(
                    event.getCharacterIndex(),
                    event.getScreenPosition().getX(),
                    event.getScreenPosition().getY() + 14);
        });
        area.addEventHandler(MouseOverTextEvent.MOUSE_OVER_TEXT_END, _ -> hover.hide());
    }

    private void listenForCompletion() {
        area.addEventHandler(KeyEvent.KEY_TYPED, event -> {
            // Some platforms also report a shortcut's letter as typed. With Alt it may be AltGr, which does type.
            if (event.isShortcutDown() && !event.isAltDown()) {
                return;
            }
            if (event.getCharacter().matches("[\\p{L}\\p{N}_.{\"]")
                    || (event.getCharacter().equals(" ") && text().startsWith(": ", area.getCaretPosition() - 2))
                    || (completion.isVisible() && event.getCharacter().equals("\b"))) {
                Platform.runLater(() -> complete(false));
            } else if (event.getCharacter().matches("[^\\p{C}]") && !event.isControlDown()) {
                completion.close();
            }
        });
        area.focusedProperty().subscribe((_, _) -> completion.close());
        area.addEventFilter(ScrollEvent.SCROLL, _ -> completion.close());
        area.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> completion.close());
        area.addEventHandler(MouseEvent.MOUSE_CLICKED, event -> {
            if (event.isShortcutDown()) {
                onFollow.run();
            }
        });
    }

    private void explain(int offset, double screenX, double screenY) {
        String words = (Marks.describe(marks.problemsAt(offset)) + "\n\n"
                        + checked().flatMap(now -> Navigation.help(now, offset)).orElse(""))
                .strip();
        if (!words.isEmpty() && !completion.isVisible()) {
            hover.setText(words);
            hover.show(area, screenX, screenY);
        }
    }

    /** Shows at the caret what hovering there would. */
    public void explain() {
        area.getCaretBounds().ifPresent(caret -> explain(area.getCaretPosition(), caret.getMinX(), caret.getMaxY()));
    }

    public void complete(boolean asked) {
        context.filter(_ -> !disposed).ifPresent(now -> completion.open(now, asked));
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
        area.moveTo(Math.min(offset, area.getLength()));
        onNavigate.accept(offset);
    }

    /** The action hears of new diagnostics, notes and marked steps. */
    public void onMarks(Runnable action) {
        markActions.add(action);
    }

    private void marksChanged() {
        markActions.forEach(Runnable::run);
        queueRefresh();
    }

    /** Where they are in the text as it is now. */
    public List<Diagnostic> diagnostics() {
        return marks.problems.stream()
                .map(problem -> problem.diagnostic().at(problem.span()))
                .toList();
    }

    public List<LineNote> notes() {
        return marks.notes;
    }

    public List<Span> steps() {
        return marks.steps;
    }

    private void onKey(KeyEvent event) {
        hover.hide();
        if (!event.isShortcutDown() && !event.isShiftDown() && completion.takes(event.getCode())) {
            event.consume();
            return;
        }
        if (event.isAltDown() && event.getCode() == KeyCode.ENTER) {
            // The area would swallow it as typing, and the menus would never hear of it.
            fireEvent(event.copyFor(this, this));
            event.consume();
        }
        if (event.isShortcutDown() || event.isControlDown() || event.isAltDown()) {
            return;
        }
        if (event.getCode() == KeyCode.ENTER) {
            TextEdit edit = Indentation.lineBreak(language, text(), selection());
            area.replaceText(edit.span().start(), edit.span().end(), edit.text());
            area.requestFollowCaret();
            event.consume();
        } else if (event.getCode() == KeyCode.TAB) {
            if (event.isShiftDown() || area.getSelectedText().contains("\n")) {
                changeLines(event.isShiftDown() ? Indentation::shallower : Indentation::deeper);
            } else {
                area.replaceSelection(Indentation.STEP);
            }
            event.consume();
        }
    }

    private int lineStart(int offset) {
        return text().lastIndexOf('\n', offset - 1) + 1;
    }

    /** Changes every line that the selection touches, and keeps the selection on the same text. */
    private void changeLines(UnaryOperator<String> change) {
        Span selection = selection();
        int start = lineStart(selection.start());
        int end = text().indexOf('\n', Math.max(selection.start(), selection.end() - 1));
        String before = text().substring(start, end < 0 ? text().length() : end);
        String after = change.apply(before);
        apply(new TextEdit(new Span(start, start + before.length()), after));
        int newEnd = Math.max(start, selection.end() + after.length() - before.length());
        area.selectRange(selection.start() == selection.end() ? newEnd : start, newEnd);
    }

    /** Styles cannot be set from within a change of the text, and many causes in one frame need only one pass. */
    private void queueRefresh() {
        if (!refreshQueued) {
            refreshQueued = true;
            Platform.runLater(this::refresh);
        }
    }

    private void refresh() {
        if (disposed) {
            return;
        }
        if (edited) {
            edited = false;
            findBar.refresh();
        }
        Brackets.Place caret = new Brackets.Place(area.getCurrentParagraph(), area.getCaretColumn());
        marks.brackets = Brackets.pair(
                        language, area::getText, area.getParagraphs().size(), caret)
                .stream()
                .map(place -> area.getAbsolutePosition(place.line(), place.column()))
                .map(offset -> new Span(offset, offset + 1))
                .toList();
        refreshQueued = false;
        styler.restyle();
        List.copyOf(gutters).stream()
                .filter(gutter -> gutter.getParent() != null)
                .forEach(Gutter::refresh);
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
            int caret = edit.shift(area.getCaretPosition());
            apply(edit);
            area.moveTo(caret);
        }
    }

    public void apply(TextEdit edit) {
        area.getUndoManager().preventMerge();
        area.replaceText(edit.span().start(), edit.span().end(), edit.text());
        area.getUndoManager().preventMerge();
    }

    /** Gives another view this text, its caret and each step of its undo and redo. This one is then only fit to dispose of. */
    public void handOverTo(CodeView next) {
        Span selection = selection();
        // An undo manager cannot change its area, so its steps are walked and made again, unheard by the listeners.
        replaying = true;
        next.replaying = true;
        int ahead = 0;
        for (; area.isUndoAvailable(); ahead--) {
            area.undo();
        }
        String before = area.getText();
        next.area.replaceText(before);
        next.area.getUndoManager().forgetHistory();
        for (; area.isRedoAvailable(); ahead++) {
            area.redo();
            String after = area.getText();
            next.apply(TextEdit.between(before, after));
            before = after;
        }
        while (ahead-- > 0 && !next.area.getText().equals(text())) {
            next.area.undo();
        }
        next.replaying = false;
        next.edited = true;
        next.text.set(next.area.getText());
        next.select(selection);
        next.queueRefresh();
    }

    public Span selection() {
        return new Span(area.getSelection().getStart(), area.getSelection().getEnd());
    }

    public void select(Span span) {
        area.selectRange(Math.min(span.start(), area.getLength()), Math.min(span.end(), area.getLength()));
        reveal(span);
        area.requestFollowCaret();
    }

    /** Scrolls to the span, and leaves the caret where it is. */
    public void reveal(Span span) {
        area.showParagraphInViewport(
                Math.min(lineOf(span.end()) + 1, area.getParagraphs().size() - 1));
        // Scrolling waits for a layout, and without one the second request would replace the first.
        area.layout();
        area.showParagraphInViewport(Math.max(0, lineOf(span.start()) - 1));
    }

    private int lineOf(int offset) {
        return area.offsetToPosition(Math.min(offset, area.getLength()), TwoDimensional.Bias.Forward)
                .getMajor();
    }

    /** Both count from 1, and are held to the text. */
    public void goTo(int line, int column) {
        int index = Math.clamp(line - 1L, 0, area.getParagraphs().size() - 1);
        select(Span.at(area.getAbsolutePosition(index, Math.clamp(column - 1L, 0, area.getParagraphLength(index)))));
    }

    /** Such as {@code 6:31}, counted as diagnostics are. */
    public String caretPlace() {
        int caret = Math.min(area.getCaretPosition(), text().length());
        return (lineOf(caret) + 1) + ":" + (text().codePointCount(lineStart(caret), caret) + 1);
    }

    /** The action hears of the caret when the user moves it without typing. */
    public void onNavigate(IntConsumer action) {
        onNavigate = onNavigate.andThen(action);
    }

    public void showDiagnostics(List<Diagnostic> diagnostics) {
        marks.problems = diagnostics.stream()
                .map(found -> new Marks.Squiggle(found.span(), found))
                .toList();
        marksChanged();
    }

    public void showNotes(List<LineNote> notes) {
        if (!notes.equals(marks.notes)) {
            marks.notes = notes;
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
        queueRefresh();
    }

    public void find(boolean replacing) {
        findBar.open(replacing);
    }

    public void findNext(boolean forward) {
        findBar.move(forward);
    }

    public void toggleComment() {
        if (Comments.existIn(language)) {
            changeLines(Comments::toggled);
        }
    }

    public void dispose() {
        disposed = true;
        hover.hide();
        area.dispose();
    }
}
