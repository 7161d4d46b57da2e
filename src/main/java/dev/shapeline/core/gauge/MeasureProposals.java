package dev.shapeline.core.gauge;

import dev.shapeline.core.gauge.Trials.Proposed;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.UnusableShapeException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.algorithm.MinimumAreaRectangle;
import org.locationtech.jts.geom.Coordinate;

/** Proposes measures for an entry's overall size, its holes, its roundness and its threads, with limits to start from. */
public final class MeasureProposals {
    /** The largest holes get measures: a sheet with hundreds would bury the rest of a report. */
    private static final int HOLES = 8;
    /** A hole under this many pixels across is not gauged. */
    private static final double FEWEST_PIXELS = 8;
    /** A hole is meant to be in the middle of a round part when it lies within this share of the radius. */
    private static final double CENTRAL = 0.05;
    /** An overall measure must come this near to the side of the box round the part. */
    private static final double BOX_SHARE = 0.02;

    private static final int PLACES_TRIED = 64;

    private final Trials trials;
    private final Silhouette cleaned;
    private final Edges edges;

    private MeasureProposals(Shape entry, Silhouette cleaned) {
        this.cleaned = cleaned;
        trials = new Trials(entry, cleaned);
        edges = trials.edges;
    }

    /** Each one has been taken on the entry, so that teaching accepts it as it is. Some have only a max. */
    public static List<Measure> of(Shape entry, Silhouette cleaned) {
        MeasureProposals proposals = new MeasureProposals(entry, cleaned);
        return Stream.of(
                        proposals.overall(),
                        proposals.holes(),
                        proposals.form(),
                        new ThreadProposals(proposals.trials).all())
                .flatMap(some -> some.map(Proposed::measure))
                .toList();
    }

    /**
     * The pitch and the three diameters, with the standard's limits, for each thread of the entry that is of this size.
     *
     * @throws UnusableShapeException saying why there is none
     */
    public static List<Measure> thread(Shape entry, Silhouette cleaned, MetricThread thread) {
        return new ThreadProposals(new Trials(entry, cleaned)).to(thread);
    }

    /** The standard thread that the entry seems to have. */
    public static Optional<MetricThread> standardThread(Shape entry, Silhouette cleaned) {
        return new ThreadProposals(new Trials(entry, cleaned)).standard();
    }

    /** Of a round part, and of a round hole in its middle. */
    private Stream<Proposed> form() {
        RoundEdge rim = RoundEdge.whole(edges, 0, null);
        if (rim == null) {
            return Stream.empty();
        }
        return spread(cleaned.outline())
                .filter(place -> RoundEdge.whole(edges, 0, place) != null)
                .limit(1)
                .flatMap(place -> Stream.concat(
                        trials.tried("roundness", Measure.Kind.ROUNDNESS, place),
                        IntStream.range(1, edges.rings.size())
                                .mapToObj(edges::centre)
                                .filter(centre -> centre.distance(rim.circle.centre()) <= CENTRAL * rim.circle.radius())
                                .limit(1)
                                .flatMap(centre ->
                                        trials.tried("concentricity", Measure.Kind.CONCENTRICITY, place, centre))));
    }

    private Stream<Proposed> overall() {
        Ring outline = cleaned.outline();
        Stream<Proposed> diameter = Stream.empty();
        if (RoundEdge.whole(edges, 0, null) != null) {
            diameter = spread(outline).flatMap(place -> trials.tried("outer", Measure.Kind.DIAMETER, place));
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
        return trials.tried("length", Measure.Kind.DISTANCE, one, outline.point(outline.farthestFrom(one)));
    }

    /** Between the two sides of the box that stand at the ends of one of its edges. */
    private Stream<Proposed> across(String name, Coordinate from, Coordinate to) {
        Point start = new Point(from.x, from.y);
        Point end = new Point(to.x, to.y);
        double side = from.distance(to) * trials.unit();
        return trials.tried(
                        name, Measure.Kind.DISTANCE, touch(Line.through(start, end)), touch(Line.through(end, start)))
                .filter(one -> Math.abs(one.value() - side) <= BOX_SHARE * side + 2 * edges.noise * trials.unit());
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
                    trials.tried("hole" + (i + 1), Measure.Kind.DIAMETER, centre),
                    i == 0
                            ? Stream.empty()
                            : trials.tried(
                                    "pitch1-" + (i + 1), Measure.Kind.DISTANCE, edges.centre(largest.get(0)), centre));
        });
    }

    private static Stream<Point> spread(Ring ring) {
        return IntStream.range(0, PLACES_TRIED).mapToObj(ring.resample(PLACES_TRIED)::point);
    }
}
