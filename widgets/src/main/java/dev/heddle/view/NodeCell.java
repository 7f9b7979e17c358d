package dev.heddle.view;

import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.ListCell;
import org.jspecify.annotations.Nullable;

/** A list's cell that shows the node made for its item. */
final class NodeCell<T> extends ListCell<T> {
    private final Function<T, Node> content;
    private final Function<T, String> spoken;
    private final boolean wraps;

    NodeCell(Function<T, Node> content, Function<T, String> spoken, boolean wraps) {
        this.content = content;
        this.spoken = spoken;
        this.wraps = wraps;
        // Without this a long row widens the list instead of being cut short.
        setPrefWidth(0);
        setMinHeight(20);
        setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
    }

    @Override
    protected void updateItem(@Nullable T item, boolean empty) {
        super.updateItem(item, empty);
        setGraphic(empty || item == null ? null : content.apply(item));
        setAccessibleText(empty || item == null ? null : spoken.apply(item));
    }

    @Override
    protected double computePrefHeight(double width) {
        Node node = getGraphic();
        if (!wraps || node == null) {
            return super.computePrefHeight(width);
        }
        applyCss();
        double room = (width > 0 ? width : getListView().getWidth()) - snappedLeftInset() - snappedRightInset();
        return snappedTopInset() + node.prefHeight(room) + snappedBottomInset();
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        Node node = getGraphic();
        if (wraps && node != null) {
            node.resizeRelocate(
                    snappedLeftInset(),
                    snappedTopInset(),
                    getWidth() - snappedLeftInset() - snappedRightInset(),
                    getHeight() - snappedTopInset() - snappedBottomInset());
        }
    }
}
