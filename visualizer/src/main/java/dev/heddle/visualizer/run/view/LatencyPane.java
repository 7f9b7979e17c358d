package dev.heddle.visualizer.run.view;

import dev.heddle.source.Words;
import dev.heddle.value.Statistics;
import dev.heddle.visualizer.chart.Range;
import dev.heddle.visualizer.drawing.Theme;
import dev.heddle.visualizer.run.LatencyChart;
import dev.heddle.visualizer.run.RunModel;
import dev.heddle.visualizer.view.ChartPane;
import dev.heddle.visualizer.view.Widgets;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The latency chart under a bar of its statistics. */
final class LatencyPane extends VBox {
    private final RunModel model;
    private final ChartPane chart;
    private final Label summary = Widgets.label("", "fine");
    private final Label errors = Widgets.wholeLabel("", "fine", "bad");

    LatencyPane(RunModel model, ObservableValue<Theme> theme) {
        this.model = model;
        this.chart = new ChartPane(theme, model.markedProperty());
        setMinHeight(130);
        summary.setId("statistics");
        ToggleButton overlay = Widgets.named(
                new ToggleButton(null, Widgets.icon(Feather.LAYERS)), "Lay the previous run under this one");
        overlay.setId("overlay");
        overlay.getStyleClass().add("tool");
        overlay.selectedProperty().bindBidirectional(model.overlaidProperty());
        overlay.setDisable(model.previous().isEmpty());
        getChildren()
                .addAll(
                        Widgets.row(
                                "pane-bar",
                                Widgets.wholeLabel("LATENCY", "pane-title"),
                                summary,
                                errors,
                                Widgets.spacer(),
                                overlay,
                                Widgets.iconButton(Feather.ZOOM_OUT, "Zoom out (-)", chart::zoomOut),
                                Widgets.iconButton(Feather.ZOOM_IN, "Zoom in, or to what is marked (+)", chart::zoomIn),
                                Widgets.iconButton(Feather.MAXIMIZE, "Show all (F)", chart::showAll)),
                        Widgets.growing(chart));
    }

    /** Says whether there is anything to show. */
    boolean update() {
        Optional<LatencyChart> latest = LatencyChart.of(model);
        latest.ifPresent(latency -> {
            Statistics statistics = latency.statistics();
            summary.setText(Words.count(statistics.count(), "call") + "   p50 " + Range.number(statistics.p50())
                    + "   p95 " + Range.number(statistics.p95()) + "   p99 " + Range.number(statistics.p99()) + " ms");
            errors.setText(statistics.errors() == 0 ? "" : "  " + Words.count(statistics.errors(), "error"));
            chart.setAccessibleText("Latency of " + latency.focus() + ": " + summary.getText() + errors.getText());
            chart.show(latency.chart(), model.selected().map(model::timesOf));
        });
        return latest.isPresent();
    }
}
