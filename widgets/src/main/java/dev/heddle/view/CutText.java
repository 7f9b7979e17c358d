package dev.heddle.view;

import javafx.scene.Scene;
import javafx.scene.control.Labeled;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;

/** Lets any text that has been cut short be read whole, by pointing at it. */
public final class CutText {
    private CutText() {}

    public static void explainIn(Scene scene) {
        Tooltip whole = new Tooltip();
        scene.addEventFilter(MouseEvent.MOUSE_ENTERED_TARGET, event -> {
            if (event.getTarget() instanceof Labeled label && label.getTooltip() == null && label.isTextTruncated()) {
                whole.setText(label.getText());
                label.setTooltip(whole);
            }
        });
        scene.addEventFilter(MouseEvent.MOUSE_EXITED_TARGET, event -> {
            if (event.getTarget() instanceof Labeled label && whole.equals(label.getTooltip())) {
                label.setTooltip(null);
                whole.hide();
            }
        });
    }
}
