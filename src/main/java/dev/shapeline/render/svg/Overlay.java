package dev.shapeline.render.svg;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Correspondence;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Flaw;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Zone;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ejml.simple.SimpleMatrix;
import org.jspecify.annotations.Nullable;

/**
 * The picture of one answer: the query in grey, the taught outline and holes in blue where the pose puts them, the
 * correspondences, the worst deviation and the pick point. It draws whatever it is given, however unusable, and stays
 * under a megabyte.
 */
public final class Overlay {
    static final int SIDE = 400;
    private static final int MARGIN = 26;

    private static final int MOST_VERTICES = 8_000;
    private static final int MOST_LINKS = 64;

    private Overlay() {}

    /**
     * The picture on white, with the verdict and the deviation below it.
     *
     * @param entry the first candidate as it was taught; without it, or without a fit, only the query is drawn
     */
    public static String svg(Shape query, Answer answer, @Nullable Shape entry) {
        return svg(query, answer, entry, List.of());
    }

    /** The same with the band of what passes, given as its edges in the entry's coordinates. */
    public static String svg(Shape query, Answer answer, @Nullable Shape entry, List<Ring> band) {
        return OverlayCaption.under(drawing(query, answer, entry, band), SIDE, answer, entry, !band.isEmpty())
                .toString();
    }

    /** The picture alone: square, with no text and no ground. */
    public static String bare(Shape query, Answer answer, @Nullable Shape entry) {
        return drawing(query, answer, entry, List.of()).toString();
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

    /** A further view of a part, of which only the pose is known. Under a calibration that is not in the contour's pixels. */
    static Svg drawing(Shape query, @Nullable Pose pose, @Nullable Shape entry) {
        List<Ring> seen = rings(query);
        List<Ring> taught = pose == null || entry == null || query.camera() != null
                ? List.of()
                : moved(rings(entry), pose.toSimilarity());
        Similarity view = view(Stream.concat(seen.stream(), taught.stream()).toList());
        return seen(seen, view)
                .rings(
                        moved(taught, view),
                        "class",
                        "taught",
                        "fill",
                        "none",
                        "stroke",
                        Palette.BLUE,
                        "stroke-width",
                        2.2);
    }

    private static Svg seen(List<Ring> rings, Similarity view) {
        return new Svg(SIDE, SIDE)
                .rings(
                        moved(rings, view),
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
    }

    static Svg drawing(Shape query, Answer answer, @Nullable Shape entry, List<Ring> band) {
        if (answer.heap() != null) {
            return HeapOverlay.of(rings(query), answer.members(), SIDE, view(rings(query)));
        }
        Fit fit = answer.fit();
        List<Ring> seen = rings(query);
        UnaryOperator<Point> posed = fit == null ? point -> point : posed(fit);
        List<Ring> taught = fit == null || entry == null
                ? List.of()
                : rings(entry).stream().map(ring -> ring.mapped(posed)).toList();
        List<Ring> both = new ArrayList<>(seen);
        both.addAll(taught);
        Similarity view = view(both);
        Svg svg = seen(seen, view);
        UnaryOperator<Point> shown = point -> view.apply(posed.apply(point));
        if (fit != null && entry != null) {
            if (!band.isEmpty()) {
                svg.rings(
                        thinned(band, MOST_VERTICES).stream()
                                .map(ring -> ring.mapped(shown))
                                .toList(),
                        "class",
                        "band",
                        "fill",
                        Palette.GREEN,
                        "fill-opacity",
                        0.35,
                        "stroke",
                        "none");
            }
            places(svg, entry.teaching().mapped(shown));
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
                    band.isEmpty() ? 2.2 : 0.8,
                    "stroke-dasharray",
                    dashes);
        }
        if (fit != null) {
            links(svg, fit, shown, view);
            marks(svg, fit, view, colour(answer));
        }
        return svg;
    }

    /** The entry's coordinates on the query. Under a camera the pose is not in pixels, so the correspondences stand in. */
    private static UnaryOperator<Point> posed(Fit fit) {
        List<Correspondence> links = fit.correspondences();
        if (fit.world() == null || links.size() < 3) {
            return fit.pose().toSimilarity()::apply;
        }
        Correspondence origin = links.get(0);
        SimpleMatrix from = new SimpleMatrix(links.stream()
                .map(link -> new double[] {link.entryX() - origin.entryX(), link.entryY() - origin.entryY(), 1})
                .toArray(double[][]::new));
        SimpleMatrix affine = from.pseudoInverse()
                .mult(new SimpleMatrix(links.stream()
                        .map(link -> new double[] {link.queryX(), link.queryY()})
                        .toArray(double[][]::new)));
        return point -> {
            SimpleMatrix to = new SimpleMatrix(1, 3, true, point.x() - origin.entryX(), point.y() - origin.entryY(), 1)
                    .mult(affine);
            return new Point(to.get(0), to.get(1));
        };
    }

    /** The zones and the places of the measures, which are in the picture's coordinates already. */
    static void places(Svg svg, Teaching teaching) {
        for (Zone zone : teaching.zones()) {
            svg.rings(
                    List.of(zone.points()),
                    "class",
                    "zone",
                    "fill",
                    "none",
                    "stroke",
                    zone.tolerance() == null ? Palette.MUTED : Palette.VIOLET,
                    "stroke-dasharray",
                    "4 3");
        }
        for (Measure measure : teaching.measures()) {
            Point last = null;
            for (Point at : measure.at()) {
                svg.circle(at.x(), at.y(), 3, "class", "measure", "fill", Palette.VIOLET);
                if (last != null) {
                    svg.line(last.x(), last.y(), at.x(), at.y(), "stroke", Palette.VIOLET);
                }
                last = at;
            }
        }
    }

    /** A dot on the query for each correspondence, tied to where the pose puts its point of the entry. */
    private static void links(Svg svg, Fit fit, UnaryOperator<Point> posed, Similarity view) {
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
        for (Flaw flaw : fit.flaws()) {
            Point at = view.apply(new Point(flaw.x(), flaw.y()));
            if (at.distance(worst) > 20) {
                svg.circle(at.x(), at.y(), 10, "class", "flaw", "fill", "none", "stroke", colour, "stroke-width", 2);
            }
        }
        if (fit.pickPoint() != null) {
            pick(svg, view.apply(fit.pickPoint()));
        }
    }

    static void pick(Svg svg, Point at) {
        Object[] pen = {"class", "pick", "fill", "none", "stroke", Palette.BLUE, "stroke-width", 2};
        svg.circle(at.x(), at.y(), 7, pen)
                .line(at.x() - 13, at.y(), at.x() + 13, at.y(), pen)
                .line(at.x(), at.y() - 13, at.x(), at.y() + 13, pen);
    }

    private static String colour(Answer answer) {
        return Palette.of(answer.verdict());
    }

    private static Similarity view(List<Ring> rings) {
        return Viewport.fit(rings, MARGIN, MARGIN, SIDE - 2 * MARGIN, SIDE - 2 * MARGIN);
    }

    /** The outline and the holes, with vertices dropped evenly from a shape that has too many to draw. */
    private static List<Ring> rings(Shape shape) {
        return rings(shape, MOST_VERTICES);
    }

    static List<Ring> rings(Shape shape, int mostVertices) {
        List<Ring> rings = new ArrayList<>(List.of(shape.outline()));
        shape.holes().stream().limit(Limits.HOLES).forEach(rings::add);
        return thinned(rings, mostVertices);
    }

    private static List<Ring> thinned(List<Ring> rings, int mostVertices) {
        int stride = stride(rings.stream().mapToInt(Ring::size).sum(), mostVertices);
        // A ring of few vertices, such as a plate's four corners, cannot spare any.
        int fewest = Math.max(6, mostVertices / 2 / rings.size());
        return rings.stream()
                .map(ring -> thinned(ring, Math.min(stride, stride(ring.size(), fewest))))
                .toList();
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
