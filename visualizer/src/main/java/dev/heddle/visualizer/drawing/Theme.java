package dev.heddle.visualizer.drawing;

/** Which of its two values an {@link Ink} takes. */
public enum Theme {
    LIGHT,
    DARK
}
