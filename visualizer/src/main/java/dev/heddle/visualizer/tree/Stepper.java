package dev.heddle.visualizer.tree;

import dev.heddle.tree.Branch;
import java.util.function.UnaryOperator;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** The one selection that the tree, the lanes, the state and the source all follow. */
public final class Stepper<S> {
    private final ReadOnlyObjectWrapper<Position<S>> position;

    public Stepper(Branch<S> root) {
        position = new ReadOnlyObjectWrapper<>(Position.opening(root));
    }

    public ReadOnlyObjectProperty<Position<S>> positionProperty() {
        return position.getReadOnlyProperty();
    }

    public Position<S> position() {
        return position.get();
    }

    public void move(UnaryOperator<Position<S>> change) {
        position.set(change.apply(position()));
    }

    public void goTo(int step) {
        move(now -> now.at(step));
    }

    public void step(int steps) {
        goTo(position().at() + steps);
    }

    public void select(Branch<S> node) {
        move(now -> now.select(node));
    }

    /** Lets a caller go next, if it can. */
    public void choose(int lane) {
        position().node().children().stream()
                .filter(child -> child.caption().lane() == lane)
                .findFirst()
                .ifPresent(this::select);
    }
}
