package dev.heddle.visualizer.drawing;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One shape of a drawing. */
public sealed interface Mark {
    enum Anchor {
        START,
        MIDDLE,
        END
    }

    record Point(double x, double y) {
        /** The point at a distance from here towards another, but never past half way. */
        public Point towards(Point other, double distance) {
            double length = Math.hypot(other.x - x, other.y - y);
            double part = length == 0 ? 0 : Math.min(0.5, distance / length);
            return new Point(x + (other.x - x) * part, y + (other.y - y) * part);
        }
    }

    record Box(
            Area area,
            double radius,
            @Nullable Ink fill,
            @Nullable Ink outline,
            double outlineWidth,
            double opacity) implements Mark {}

    /** A line through the points, with its corners rounded by the radius. */
    record Stroke(List<Point> points, Ink ink, double width, double radius, boolean dashed) implements Mark {}

    /** {@code y} is the middle of the text's height. */
    record Words(double x, double y, String text, Face face, Ink ink, Anchor anchor) implements Mark {}
}
