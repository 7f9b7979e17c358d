package dev.heddle.app.window;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.text.Text;
import javafx.stage.Window;

/** Finds what looks broken, or cannot be named by a screen reader, in the windows that are showing. */
final class Flaws {
    private Flaws() {}

    static List<String> onScreen() {
        List<String> flaws = new ArrayList<>();
        for (Window window : Window.getWindows()) {
            Parent root = window.getScene().getRoot();
            root.applyCss();
            root.layout();
            visit(root, flaws);
        }
        return flaws;
    }

    private static void visit(Node node, List<String> flaws) {
        if (!node.isVisible()) {
            return;
        }
        if (node instanceof Labeled label
                && label.getText() != null
                && !label.getText().isEmpty()) {
            if (isCut(label) && above(label).limit(2).noneMatch(Flaws::mayBeCut)) {
                flaws.add("cut short: " + describe(node));
            }
            if (sticksOut(label)) {
                flaws.add("sticks out of its pane: " + describe(node));
            }
        } else if (node instanceof ButtonBase && sticksOut(node)) {
            flaws.add("sticks out of its pane: " + describe(node));
        }
        if ((node.isFocusTraversable() || node instanceof ButtonBase)
                && nameOf(node).isBlank()
                && !node.getTypeSelector().equals("MenuBarButton")) {
            flaws.add("has no name: " + describe(node));
        }
        if (node instanceof ListView<?> list && list.getItems().isEmpty() && list.getPlaceholder() == null) {
            flaws.add("is empty and does not say why: " + describe(node));
        }
        if (node instanceof Parent parent) {
            parent.getChildrenUnmodifiable().forEach(child -> visit(child, flaws));
        }
    }

    /** JavaFX also calls a wrapped label truncated when its one line is a fraction too high. */
    private static boolean isCut(Labeled label) {
        return label.isTextTruncated()
                && label.getChildrenUnmodifiable().stream()
                        .noneMatch(child ->
                                child instanceof Text shown && shown.getText().equals(label.getText()));
    }

    private static boolean mayBeCut(Node node) {
        return node.getStyleClass().contains("clippable");
    }

    /** Sideways, and only where nothing scrolls that way. */
    private static boolean sticksOut(Node node) {
        Node pane = above(node)
                .filter(each -> each.getParent() == null
                        || each.getParent() instanceof SplitPane
                        || each instanceof ScrollPane
                        || each.getStyleClass().contains("tab-header-area")
                        || each.getStyleClass().contains("code-area"))
                .findFirst()
                .orElseThrow();
        if (pane.getParent() != null && !(pane.getParent() instanceof SplitPane)) {
            return false;
        }
        Bounds own = node.localToScene(node.getLayoutBounds());
        Bounds room = pane.localToScene(pane.getLayoutBounds());
        return room.getWidth() > 0 && (own.getMinX() < room.getMinX() - 1 || own.getMaxX() > room.getMaxX() + 1);
    }

    /** Of a field, its value is no name. */
    private static String nameOf(Node node) {
        return Objects.toString(
                node instanceof Labeled
                        ? node.queryAccessibleAttribute(AccessibleAttribute.TEXT)
                        : node.getAccessibleText(),
                "");
    }

    private static Stream<Node> above(Node node) {
        return Stream.iterate(node, Objects::nonNull, Node::getParent);
    }

    private static String describe(Node node) {
        return (node instanceof Labeled label ? "‘" + label.getText() + "’ " : "")
                + node.getTypeSelector()
                + above(node).limit(4).map(Node::getStyleClass).toList();
    }
}
