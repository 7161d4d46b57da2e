package dev.shapeline.render.svg;

import dev.shapeline.core.geometry.Limits;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The picture of one answer: the query in grey, the taught outline and holes in blue where the pose puts them, the
 * correspondences, the worst deviation and the pick point. It draws whatever it is given, however unusable, and stays
 * under a megabyte.
 */
public final class Overlay {
    private static final int SIDE = 400;
    private static final int MARGIN = 26;
    private static final int CAPTION = 84;
    private static final int LINE = 64;
    private static final int MOST_VERTICES = 8_000;
    private static final int MOST_LINKS = 64;

    private Overlay() {}

    /**
     * The picture on white, with the verdict and the deviation below it.
     *
     * @param entry the first candidate as it was taught; without it, or without a fit, only the query is drawn
     */
    public static String svg(Shape query, Answer answer, @Nullable Shape entry) {
        Svg svg = new Svg(SIDE, SIDE + CAPTION).paper().place(0, 0, drawing(query, answer, entry));
        String title = answer.verdict() + (answer.label() == null ? "" : "  " + answer.label());
        svg.text(14, SIDE + 12, Markup.shorten(title, 42), "font-size", 15, "font-weight", 600, "fill", colour(answer));
        List<String> lines = new ArrayList<>(List.of(Markup.shorten(answer.id(), 30) + measures(answer, entry)));
        String reason = answer.reason();
        if (reason != null) {
            int cut = reason.length() <= LINE ? -1 : reason.lastIndexOf(' ', LINE);
            lines.addAll(cut < 0 ? List.of(reason) : List.of(reason.substring(0, cut), reason.substring(cut + 1)));
        }
        for (int i = 0; i < lines.size(); i++) {
            svg.text(14, SIDE + 33 + 18 * i, Markup.shorten(lines.get(i), LINE + 2), "font-size", 11);
        }
        return svg.toString();
    }

    /** The picture alone: square, with no text and no ground. */
    public static String bare(Shape query, Answer answer, @Nullable Shape entry) {
        return drawing(query, answer, entry).toString();
    }

    /** A gallery entry as it was taught: square, with no text and no ground. */
    public static String taught(Shape entry) {
        List<Ring> rings = rings(entry);
        return new Svg(SIDE, SIDE)
                .rings(
                        moved(rings, view(rings)),
                        "fill",
                        Palette.BLUE,
                        "fill-opacity",
                        0.22,
                        "stroke",
                        Palette.BLUE,
                        "stroke-width",
                        7)
                .toString();
    }

    /** What to write after a deviation or a tolerance that was measured against the entry. */
    public static String unit(@Nullable Shape entry) {
        return entry != null && entry.mmPerUnit() != null ? " mm" : "";
    }

    private static String measures(Answer answer, @Nullable Shape entry) {
        Fit fit = answer.fit();
        if (fit == null) {
            return "";
        }
        return " · off by " + Svg.figure(fit.deviation().max()) + unit(entry)
                + (fit.tolerance() == null ? "" : " (limit " + Svg.figure(fit.tolerance()) + ")")
                + (fit.pose().mirrored() ? " · flipped" : "");
    }

    private static Svg drawing(Shape query, Answer answer, @Nullable Shape entry) {
        Fit fit = answer.fit();
        List<Ring> seen = rings(query);
        List<Ring> taught = fit == null || entry == null
                ? List.of()
                : moved(rings(entry), fit.pose().toSimilarity());
        List<Ring> both = new ArrayList<>(seen);
        both.addAll(taught);
        Similarity view = view(both);
        Svg svg = new Svg(SIDE, SIDE);
        svg.rings(
                moved(seen, view),
                "class",
                "query",
                "fill",
                Palette.MUTED,
                "fill-opacity",
                0.5,
                "stroke",
                Palette.MUTED,
                "stroke-width",
                1.5);
        if (!taught.isEmpty()) {
            String dashes = answer.verdict() == Verdict.UNKNOWN ? "7 6" : "none";
            svg.rings(
                    moved(taught, view),
                    "class",
                    "taught",
                    "fill",
                    "none",
                    "stroke",
                    Palette.BLUE,
                    "stroke-width",
                    2.2,
                    "stroke-dasharray",
                    dashes);
        }
        if (fit != null) {
            links(svg, fit, view);
            marks(svg, fit, view, colour(answer));
        }
        return svg;
    }

    /** A dot on the query for each correspondence, tied to where the pose puts its point of the entry. */
    private static void links(Svg svg, Fit fit, Similarity view) {
        Similarity posed = fit.pose().toSimilarity().then(view);
        List<Correspondence> links = fit.correspondences();
        for (int i = 0; i < links.size(); i += stride(links.size(), MOST_LINKS)) {
            Point from =
                    posed.apply(new Point(links.get(i).entryX(), links.get(i).entryY()));
            Point to = view.apply(new Point(links.get(i).queryX(), links.get(i).queryY()));
            if (Double.isFinite(from.distance(to))) {
                svg.line(from.x(), from.y(), to.x(), to.y(), "stroke", Palette.ORANGE, "stroke-width", 1.2);
                svg.circle(to.x(), to.y(), 2.4, "class", "link", "fill", Palette.ORANGE);
            }
        }
    }

    private static void marks(Svg svg, Fit fit, Similarity view, String colour) {
        Deviation deviation = fit.deviation();
        Point worst = view.apply(new Point(deviation.x(), deviation.y()));
        if (Double.isFinite(worst.x() + worst.y())) {
            svg.circle(
                    worst.x(),
                    worst.y(),
                    20,
                    "class",
                    "worst",
                    "fill",
                    colour,
                    "fill-opacity",
                    0.14,
                    "stroke",
                    colour,
                    "stroke-width",
                    3);
        }
        if (fit.pickPoint() != null) {
            Point pick = view.apply(fit.pickPoint());
            Object[] pen = {"class", "pick", "fill", "none", "stroke", Palette.BLUE, "stroke-width", 2};
            svg.circle(pick.x(), pick.y(), 7, pen)
                    .line(pick.x() - 13, pick.y(), pick.x() + 13, pick.y(), pen)
                    .line(pick.x(), pick.y() - 13, pick.x(), pick.y() + 13, pen);
        }
    }

    private static String colour(Answer answer) {
        return Palette.of(answer.verdict());
    }

    private static Similarity view(List<Ring> rings) {
        return Viewport.fit(rings, MARGIN, MARGIN, SIDE - 2 * MARGIN, SIDE - 2 * MARGIN);
    }

    /** The outline and the holes, with vertices dropped evenly from a shape that has too many to draw. */
    private static List<Ring> rings(Shape shape) {
        List<Ring> rings = new ArrayList<>(List.of(shape.outline()));
        shape.holes().stream().limit(Limits.HOLES).forEach(rings::add);
        int stride = stride(rings.stream().mapToInt(Ring::size).sum(), MOST_VERTICES);
        // A ring of few vertices, such as a plate's four corners, cannot spare any.
        int fewest = Math.max(6, MOST_VERTICES / 2 / rings.size());
        rings.replaceAll(ring -> thinned(ring, Math.min(stride, stride(ring.size(), fewest))));
        return rings;
    }

    private static Ring thinned(Ring ring, int stride) {
        double[] xy = new double[2 * ((ring.size() + stride - 1) / stride)];
        for (int i = 0; i < xy.length / 2; i++) {
            xy[2 * i] = ring.x(i * stride);
            xy[2 * i + 1] = ring.y(i * stride);
        }
        return Ring.of(xy);
    }

    /** The smallest step through {@code count} things that visits at most {@code most} of them. */
    private static int stride(int count, int most) {
        return Math.max(1, (count + most - 1) / most);
    }

    private static List<Ring> moved(List<Ring> rings, Similarity move) {
        return rings.stream().map(ring -> ring.moved(move)).toList();
    }
}
