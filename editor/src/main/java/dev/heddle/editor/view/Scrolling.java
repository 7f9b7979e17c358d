package dev.heddle.editor.view;

import java.util.List;
import javafx.geometry.Orientation;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Region;

/** The wheel and the scroll bars. The lower bar lies over the text, so that the lines stay put when a long one brings it. */
final class Scrolling {
    final ScrollBar down = bar(Orientation.VERTICAL);
    final ScrollBar across = bar(Orientation.HORIZONTAL);

    private final CodeText area;
    private final Region page;
    private boolean showing;

    Scrolling(CodeText area, Region page) {
        this.area = area;
        this.page = page;
        down.valueProperty().subscribe((_, y) -> dragged(area.scrollX(), y.doubleValue()));
        across.valueProperty().subscribe((_, x) -> dragged(x.doubleValue(), area.scrollY()));
        page.addEventHandler(ScrollEvent.SCROLL, event -> {
            area.scrollTo(
                    Math.min(area.scrollX() - event.getDeltaX(), across.getMax()), area.scrollY() - event.getDeltaY());
            event.consume();
        });
    }

    private static ScrollBar bar(Orientation orientation) {
        ScrollBar bar = new ScrollBar();
        bar.setOrientation(orientation);
        bar.setManaged(false);
        return bar;
    }

    private void dragged(double x, double y) {
        if (!showing) {
            area.scrollTo(x, y);
        }
    }

    double widthNeeded() {
        return area.contentHeight() > page.getHeight() ? page.snapSizeX(down.prefWidth(-1)) : 0;
    }

    /** Only the lines in view have been measured, so the lower bar is of those. */
    void show(List<ShownLine> lines) {
        double widest = lines.stream().mapToDouble(ShownLine::width).max().orElse(0);
        double thickness = page.snapSizeY(across.prefHeight(-1));
        showing = true;
        set(down, area.scrollY(), area.getHeight(), area.contentHeight());
        set(across, area.scrollX(), area.getWidth(), CodeText.contentWidth(widest));
        showing = false;
        down.resizeRelocate(area.getLayoutX() + area.getWidth(), 0, widthNeeded(), area.getHeight());
        across.resizeRelocate(area.getLayoutX(), area.getHeight() - thickness, area.getWidth(), thickness);
    }

    private void set(ScrollBar bar, double scrolled, double view, double content) {
        double most = Math.max(scrolled, content - view);
        bar.setVisible(most > 0);
        bar.setMax(most);
        bar.setVisibleAmount(most > 0 ? most * view / (most + view) : 0);
        bar.setUnitIncrement(area.lineHeight());
        bar.setBlockIncrement(view);
        bar.setValue(scrolled);
    }
}
