package dev.shapeline.render.svg;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.shape.Shape;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The picture of a part: the {@link Overlay} of its answer, and beside that its other views. */
public final class PartPicture {
    private static final int MOST_VIEWS = 9;
    private static final int LONGEST_NAME = 16;

    /** One view, with as much of it as is still known. */
    public record View(
            Part.Seen seen,
            @Nullable Shape contour,
            @Nullable Shape entry) {}

    private PartPicture() {}

    /** A part's views, each with the contour and the entry that can be looked up. There are none for a null part. */
    public static List<View> views(
            @Nullable Part part,
            Function<Part.Seen, @Nullable Shape> contours,
            Function<String, @Nullable Shape> entries) {
        return part == null
                ? List.of()
                : part.sightings().stream()
                        .limit(MOST_VIEWS)
                        .map(seen -> new View(
                                seen,
                                contours.apply(seen),
                                seen.entryId() == null ? null : entries.apply(seen.entryId())))
                        .toList();
    }

    /** On white, with the verdict below it. {@code query} is the contour of the first view, which the answer is of. */
    public static String svg(Shape query, Answer answer, @Nullable Shape entry, List<View> views) {
        return OverlayCaption.under(drawing(query, answer, entry, views), Overlay.SIDE, answer, entry, false)
                .toString();
    }

    /** The picture alone: square, with no ground. */
    public static String bare(Shape query, Answer answer, @Nullable Shape entry, List<View> views) {
        return drawing(query, answer, entry, views).toString();
    }

    private static Svg drawing(Shape query, Answer answer, @Nullable Shape entry, List<View> views) {
        Svg first = Overlay.drawing(query, answer, entry, List.of());
        if (views.size() < 2) {
            return first;
        }
        int columns = (int) Math.ceil(Math.sqrt(views.size()));
        int rows = (views.size() + columns - 1) / columns;
        double side = (double) Overlay.SIDE / columns;
        boolean byCamera =
                views.stream().map(view -> view.seen().camera()).distinct().count() > 1;
        Svg svg = new Svg(Overlay.SIDE, Overlay.SIDE);
        for (int i = 0; i < views.size(); i++) {
            View view = views.get(i);
            Shape contour = view.contour();
            double x = side * (i % columns);
            double y = side * Math.floorDiv(i, columns) + (Overlay.SIDE - rows * side) / 2;
            String colour = Palette.of(view.seen().verdict());
            svg.rect(
                    x + 2,
                    y + 2,
                    side - 4,
                    side - 4,
                    "class",
                    "view",
                    "rx",
                    6,
                    "fill",
                    "none",
                    "stroke",
                    colour,
                    "stroke-width",
                    1.5);
            if (i == 0 || contour != null) {
                svg.place(
                        x + 8,
                        y + 16,
                        side - 16,
                        i == 0 || contour == null
                                ? first
                                : Overlay.drawing(contour, view.seen().pose(), view.entry()));
            }
            String name = byCamera ? String.valueOf(view.seen().camera()) : "view " + (i + 1);
            svg.text(
                    x + 9,
                    y + 19,
                    Markup.name(name, LONGEST_NAME),
                    "font-size",
                    14,
                    "font-weight",
                    600,
                    "fill",
                    colour);
        }
        return svg;
    }
}
