package dev.heddle.visualizer.run.view;

import dev.heddle.visualizer.drawing.Theme;
import dev.heddle.visualizer.run.RunModel;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;

/** A scenario run: its timeline, its chart once there are samples, and the chosen step. */
public final class RunPane extends SplitPane {
    private final RunModel model;
    private final TimelinePane timeline;
    private final LatencyPane latency;
    private final StepInspector inspector;

    public RunPane(RunModel model, ObservableValue<Theme> theme) {
        this.model = model;
        this.timeline = new TimelinePane(model, theme);
        this.latency = new LatencyPane(model, theme);
        this.inspector = new StepInspector(model);
        setOrientation(Orientation.VERTICAL);
        getItems().add(timeline);
        Stream.of(model.revisionProperty(), model.selectedProperty(), model.overlaidProperty())
                .forEach(cause -> cause.subscribe((_, _) -> update()));
        update();
    }

    @Override
    public void requestFocus() {
        timeline.requestFocus();
    }

    private void update() {
        boolean charted = latency.update();
        boolean inspecting = model.selected().isPresent();
        // One at a time, so that the timeline stays in the scene and keeps the focus.
        boolean chartChanged = keep(latency, charted, 1);
        if (keep(inspector, inspecting, getItems().size()) || chartChanged) {
            setDividerPositions(
                    charted && inspecting ? new double[] {0.4, 0.75} : new double[] {charted ? 0.54 : 0.68});
        }
    }

    /** Says whether it changed anything. */
    private boolean keep(Node part, boolean wanted, int index) {
        if (wanted && !getItems().contains(part)) {
            getItems().add(index, part);
            return true;
        }
        return !wanted && getItems().remove(part);
    }
}
