package dev.shapeline.core.gauge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.UnusableShapeException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.algorithm.MinimumAreaRectangle;
import org.locationtech.jts.geom.Coordinate;

/** Proposes measures for an entry's overall size and its holes, with limits to start from. */
public final class MeasureProposals {
    /** The largest holes get measures: a sheet with hundreds would bury the rest of a report. */
    private static final int HOLES = 8;
    /** A hole under this many pixels across is not gauged. */
    private static final double FEWEST_PIXELS = 8;
    /** Limits are this share of the value to either side, but no nearer than a pixel, or than a share of the part. */
    private static final double LIMIT_SHARE = 0.01;

    private static final double LIMIT_PIXELS = 1;
    private static final double LIMIT_SHARE_OF_PART = 0.001;
    /** An overall measure must come this near to the side of the box round the part. */
    private static final double BOX_SHARE = 0.02;

    private static final int PLACES_TRIED = 64;

    /** A measure, and its value on the entry. */
    private record Proposed(Measure measure, double value) {}

    private final Shape entry;
    private final Silhouette cleaned;
    private final Edges edges;

    private MeasureProposals(Shape entry, Silhouette cleaned) {
        this.entry = entry;
        this.cleaned = cleaned;
        edges = new Edges(cleaned);
    }

    /** Each one has been taken on the entry, so that teaching accepts it as it is. */
    public static List<Measure> of(Shape entry, Silhouette cleaned) {
        MeasureProposals proposals = new MeasureProposals(entry, cleaned);
        return Stream.concat(proposals.overall(), proposals.holes())
                .map(Proposed::measure)
                .toList();
    }

    private Stream<Proposed> overall() {
        Ring outline = cleaned.outline();
        Stream<Proposed> diameter = Stream.empty();
        if (RoundEdge.whole(edges, 0, null) != null) {
            diameter = spread(outline).flatMap(place -> tried("outer", Measure.Kind.DIAMETER, place));
        }
        return diameter.findFirst().map(Stream::of).orElseGet(() -> {
            Coordinate[] box = MinimumAreaRectangle.getMinimumRectangle(EntryChecks.polygon(outline))
                    .getCoordinates();
            boolean firstLonger = box[0].distance(box[1]) >= box[1].distance(box[2]);
            return Stream.concat(
                    Stream.concat(across("length", box[firstLonger ? 0 : 2], box[1]), endToEnd())
                            .limit(1),
                    across("width", box[firstLonger ? 2 : 0], box[1]));
        });
    }

    /** Between the points that lie farthest apart, for a part whose box touches it at places that are not opposite. */
    private Stream<Proposed> endToEnd() {
        Ring outline = cleaned.outline();
        Point one = outline.point(outline.farthestFrom(outline.point(0)));
        return tried("length", Measure.Kind.DISTANCE, one, outline.point(outline.farthestFrom(one)));
    }

    /** Between the two sides of the box that stand at the ends of one of its edges. */
    private Stream<Proposed> across(String name, Coordinate from, Coordinate to) {
        Point start = new Point(from.x, from.y);
        Point end = new Point(to.x, to.y);
        double side = from.distance(to) * unit();
        return tried(name, Measure.Kind.DISTANCE, touch(Line.through(start, end)), touch(Line.through(end, start)))
                .filter(one -> Math.abs(one.value - side) <= BOX_SHARE * side + 2 * edges.noise * unit());
    }

    /** The middle of the longest stretch of the outline that touches the box's side at a line's origin. */
    private Point touch(Line inwards) {
        Ring outline = cleaned.outline();
        Ring even = outline.resample(PLACES_TRIED * PLACES_TRIED);
        Point best = IntStream.range(0, outline.size())
                .mapToObj(outline::point)
                .min(Comparator.comparingDouble(inwards::along))
                .orElseThrow();
        int longest = 0;
        for (int i = 0, run = 0; i < 2 * even.size(); i++) {
            run = inwards.along(even.point(i % even.size())) <= 2 * edges.grain(0) ? run + 1 : 0;
            if (run > longest) {
                longest = run;
                best = even.point((i - run / 2) % even.size());
            }
        }
        return best;
    }

    private Stream<Proposed> holes() {
        List<Integer> largest = IntStream.range(1, edges.rings.size())
                .filter(ring -> 2 * edges.radius(ring) >= FEWEST_PIXELS * edges.noise)
                .boxed()
                .sorted(Comparator.comparingDouble(ring -> -edges.radius(ring)))
                .limit(HOLES)
                .toList();
        return IntStream.range(0, largest.size()).boxed().flatMap(i -> {
            Point centre = edges.centre(largest.get(i));
            return Stream.concat(
                    tried("hole" + (i + 1), Measure.Kind.DIAMETER, centre),
                    i == 0
                            ? Stream.empty()
                            : tried("pitch1-" + (i + 1), Measure.Kind.DISTANCE, edges.centre(largest.get(0)), centre));
        });
    }

    /** The measure with rounded points and limits, or nothing when the entry has no such feature. */
    private Stream<Proposed> tried(String name, Measure.Kind kind, Point... at) {
        double fine = edges.grain(0) / 4;
        List<Point> points = Stream.of(at)
                .map(point -> new Point(rounded(point.x(), fine), rounded(point.y(), fine)))
                .toList();
        Teaching only = Teaching.NONE.withMeasures(List.of(new Measure(name, kind, points, null, null)));
        try {
            double value = requireNonNull(new Gauge(entry.withTeaching(only), cleaned)
                    .nominal()
                    .get(0)
                    .value());
            double room = Math.max(
                    LIMIT_SHARE * value,
                    unit() * Math.max(LIMIT_PIXELS * edges.noise, LIMIT_SHARE_OF_PART * edges.size()));
            double digit = room / 4;
            return Stream.of(new Proposed(
                    new Measure(name, kind, points, rounded(value - room, digit), rounded(value + room, digit)),
                    value));
        } catch (UnusableShapeException e) {
            return Stream.empty();
        }
    }

    private double unit() {
        return requireNonNullElse(entry.mmPerUnit(), 1.0);
    }

    private static Stream<Point> spread(Ring ring) {
        return IntStream.range(0, PLACES_TRIED).mapToObj(ring.resample(PLACES_TRIED)::point);
    }

    /** To the largest power of ten that is no more than {@code digit}. */
    private static double rounded(double value, double digit) {
        return BigDecimal.valueOf(value)
                .setScale(-(int) Math.floor(StrictMath.log10(digit)), RoundingMode.HALF_EVEN)
                .doubleValue();
    }
}
