package dev.heddle.visualizer.report;

import dev.heddle.source.Markup;
import dev.heddle.visualizer.drawing.Area;
import dev.heddle.visualizer.drawing.Face;
import dev.heddle.visualizer.drawing.Ink;
import dev.heddle.visualizer.drawing.Mark;
import dev.heddle.visualizer.drawing.Theme;
import dev.heddle.visualizer.run.RunWords;
import java.math.BigDecimal;
import java.util.List;

/** Writes a drawing as SVG, as {@code CanvasPainter} puts it on the screen. */
public final class Svg {
    private final StringBuilder svg = new StringBuilder();
    private final Theme theme;

    private Svg(Theme theme) {
        this.theme = theme;
    }

    public static String of(Block.Figure figure, Theme theme) {
        Svg writer = new Svg(theme);
        Area area = figure.area();
        writer.open("svg")
                .text("xmlns", "http://www.w3.org/2000/svg")
                .text("role", "img")
                .text("aria-label", figure.name() + ". " + figure.caption())
                .text(
                        "viewBox",
                        number(area.x()) + " " + number(area.y()) + " " + number(area.width()) + " "
                                + number(area.height()))
                .number("width", area.width())
                .number("height", area.height())
                .text("stroke-linecap", "round")
                .text("stroke-linejoin", "round")
                .svg
                .append(">\n");
        writer.box(new Mark.Box(area, 0, Ink.PAPER, null, 0, 1));
        for (Mark mark : figure.drawing().marks()) {
            switch (mark) {
                case Mark.Box box -> writer.box(box);
                case Mark.Stroke stroke -> writer.stroke(stroke);
                case Mark.Words words -> writer.words(words);
            }
        }
        return writer.svg.append("</svg>\n").toString();
    }

    private static String number(double value) {
        long hundredths = Math.round(value * 100);
        return hundredths % 100 == 0
                ? Long.toString(hundredths / 100)
                : BigDecimal.valueOf(hundredths, 2).toPlainString();
    }

    private Svg open(String element) {
        svg.append('<').append(element);
        return this;
    }

    private Svg text(String attribute, String value) {
        svg.append(' ')
                .append(attribute)
                .append("=\"")
                .append(Markup.xml(value))
                .append('"');
        return this;
    }

    private Svg number(String attribute, double value) {
        return text(attribute, number(value));
    }

    private void box(Mark.Box box) {
        Area area = box.area().grown(-box.outlineWidth() / 2);
        open("rect")
                .number("x", area.x())
                .number("y", area.y())
                .number("width", Math.max(0, area.width()))
                .number("height", Math.max(0, area.height()))
                .text("fill", box.fill() == null ? "none" : box.fill().in(theme));
        if (box.radius() > 0) {
            number("rx", box.radius());
        }
        if (box.outline() != null) {
            text("stroke", box.outline().in(theme)).number("stroke-width", box.outlineWidth());
        }
        if (box.opacity() < 1) {
            number("opacity", box.opacity());
        }
        svg.append("/>\n");
    }

    private static String at(Mark.Point point) {
        return number(point.x()) + " " + number(point.y());
    }

    private void stroke(Mark.Stroke stroke) {
        List<Mark.Point> points = stroke.points();
        StringBuilder path = new StringBuilder("M").append(at(points.getFirst()));
        for (int i = 1; i < points.size(); i++) {
            Mark.Point corner = points.get(i);
            if (stroke.radius() == 0 || i == points.size() - 1) {
                path.append('L').append(at(corner));
            } else {
                path.append('L')
                        .append(at(corner.towards(points.get(i - 1), stroke.radius())))
                        .append('Q')
                        .append(at(corner))
                        .append(' ')
                        .append(at(corner.towards(points.get(i + 1), stroke.radius())));
            }
        }
        open("path")
                .text("d", path.toString())
                .text("fill", "none")
                .text("stroke", stroke.ink().in(theme))
                .number("stroke-width", stroke.width());
        if (stroke.dashed()) {
            text("stroke-dasharray", "4 4");
        }
        svg.append("/>\n");
    }

    private void words(Mark.Words words) {
        Face face = words.face();
        open("text")
                .number("x", words.x())
                .number("y", words.y() + face.size * 0.35)
                .text("fill", words.ink().in(theme))
                .number("font-size", face.size)
                .text(
                        "font-family",
                        face.family
                                + (face == Face.CODE || face == Face.SMALL_CODE
                                        ? ",Menlo,Consolas,monospace"
                                        : ",Helvetica,Arial,sans-serif"));
        if (face.bold) {
            text("font-weight", "bold");
        }
        if (words.anchor() != Mark.Anchor.START) {
            text("text-anchor", RunWords.word(words.anchor()));
        }
        svg.append('>').append(Markup.xml(words.text())).append("</text>\n");
    }
}
