package dev.heddle.visualizer.view;

import dev.heddle.book.Book;
import dev.heddle.source.Span;
import dev.heddle.visualizer.book.BookDiagram;
import dev.heddle.visualizer.drawing.Area;
import dev.heddle.visualizer.drawing.Theme;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.scene.Cursor;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** A book's diagram, fitted to the width while it stays readable. A click goes to the source. */
public final class BookPane extends DrawingPane {
    private static final double MIN_ZOOM = 0.75;
    private static final double KEY_STEP = 60;

    private @Nullable BookDiagram diagram;

    public BookPane(ObservableValue<Theme> theme, Consumer<Span> showSource) {
        super(theme);
        setId("book-diagram");
        setFocusTraversable(true);
        setAccessibleText("The book's accounts and transfers");
        Function<MouseEvent, Optional<Span>> under = event ->
                Optional.ofNullable(diagram).flatMap(shown -> shown.sourceAt(inDrawing(event.getX(), event.getY())));
        setOnMouseMoved(event -> setCursor(under.apply(event).isPresent() ? Cursor.HAND : null));
        setOnMouseClicked(event ->
                under.apply(event).filter(_ -> event.isStillSincePress()).ifPresent(showSource));
        setOnKeyPressed(event -> move(
                KEY_STEP * (event.getCode() == KeyCode.LEFT ? 1 : event.getCode() == KeyCode.RIGHT ? -1 : 0),
                KEY_STEP * (event.getCode() == KeyCode.UP ? 1 : event.getCode() == KeyCode.DOWN ? -1 : 0)));
        setAccessibleHelp("Arrow keys scroll it. The outline lists its parts.");
        showPlaceIn(() -> Optional.ofNullable(diagram).map(BookDiagram::bounds));
        onPan(this::move);
        onResize(() -> move(0, 0));
    }

    public void show(Book book) {
        BookDiagram fresh = new BookDiagram(book);
        diagram = fresh;
        show(_ -> fresh.drawing());
        move(0, 0);
    }

    private void move(double x, double y) {
        if (diagram != null) {
            Area all = diagram.bounds();
            double zoom = Math.clamp(getWidth() / all.width(), MIN_ZOOM, 1.15);
            look(
                    Math.clamp(view().x() - x / zoom, 0, Math.max(0, all.width() - getWidth() / zoom)),
                    Math.clamp(view().y() - y / zoom, 0, Math.max(0, all.height() - getHeight() / zoom)),
                    zoom);
        }
    }
}
