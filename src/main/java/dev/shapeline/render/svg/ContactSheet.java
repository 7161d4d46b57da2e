package dev.shapeline.render.svg;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Shape;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A picture of taught shapes: each label's samples in rows of their own, at one scale, with their places marked. */
public final class ContactSheet {
    private static final int CELL = 150;
    private static final int CAPTION = 18;
    private static final int HEADING = 30;
    private static final int MARGIN = 14;
    private static final int COLUMNS = 6;

    /** More would make a file that no viewer opens quickly. */
    private static final int MOST_SHAPES = 600;

    private static final int MOST_VERTICES = 600;

    private ContactSheet() {}

    public static String svg(List<Shape> taught) {
        Map<String, List<Shape>> labels = taught.stream()
                .limit(MOST_SHAPES)
                .collect(Collectors.groupingBy(Shape::labelOrId, LinkedHashMap::new, Collectors.toList()));
        int height = HEADING
                + labels.values().stream().mapToInt(ContactSheet::height).sum();
        Svg svg = new Svg(COLUMNS * CELL, height).paper();
        int top = 0;
        for (List<Shape> samples : labels.values()) {
            String heading = Markup.name(samples.get(0).labelOrId(), 80) + " (" + samples.size() + ")";
            svg.text(MARGIN, top + HEADING - 8, heading, "font-size", 15, "font-weight", 600);
            double widest =
                    samples.stream().mapToDouble(ContactSheet::radius).max().orElseThrow();
            for (int i = 0; i < samples.size(); i++) {
                draw(svg, samples.get(i), i % COLUMNS * CELL, top + HEADING + i / COLUMNS * (CELL + CAPTION), widest);
            }
            top += height(samples);
        }
        if (taught.size() > MOST_SHAPES) {
            svg.text(MARGIN, height - 10, (taught.size() - MOST_SHAPES) + " more are not shown", "font-size", 12);
        }
        return svg.toString();
    }

    private static int height(List<Shape> samples) {
        return HEADING + (samples.size() + COLUMNS - 1) / COLUMNS * (CELL + CAPTION);
    }

    private static double radius(Shape shape) {
        Point centre = shape.outline().centroid();
        return centre.distance(shape.outline().point(shape.outline().farthestFrom(centre)))
                * requireNonNullElse(shape.mmPerUnit(), 1.0);
    }

    private static void draw(Svg svg, Shape shape, int left, int top, double widest) {
        double scale = (CELL / 2.0 - MARGIN / 2.0) / widest * requireNonNullElse(shape.mmPerUnit(), 1.0);
        Point centre = shape.outline().centroid();
        Shape placed = shape.moved(new Similarity(
                scale, 0, left + CELL / 2.0 - scale * centre.x(), top + CELL / 2.0 - scale * centre.y(), false));
        svg.rings(
                Overlay.rings(placed, MOST_VERTICES),
                "fill",
                Palette.BLUE,
                "fill-opacity",
                0.22,
                "stroke",
                Palette.BLUE,
                "stroke-width",
                1.2);
        Overlay.places(svg, placed.teaching());
        if (placed.teaching().pickPoint() != null) {
            Overlay.pick(svg, placed.teaching().pickPoint());
        }

        svg.text(
                left + CELL / 2.0,
                top + CELL + 8,
                Markup.name(shape.id(), 25),
                "font-size",
                10,
                "text-anchor",
                "middle");
    }
}
