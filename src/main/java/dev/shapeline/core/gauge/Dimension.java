package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Measure;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One measure, resolved to the features of an entry.
 *
 * @param reader gives the value on a part, in the entry's units or in degrees
 * @param anchors where its features lie on the entry, wherever on them the measure's points were put
 * @param axis the centre of the whole ring that is measured: turning a part about it changes nothing
 */
record Dimension(
        Function<PosedEdges, Reading> reader,
        List<Point> anchors,
        @Nullable Point axis) {
    /** A point stands for an edge within this share of the part's size, which is as well as anyone points at a picture. */
    private static final double SNAP_SHARE = 0.02;
    /** A point is well inside a hole when it is this share of the hole's radius from its edge. */
    private static final double WELL_INSIDE = 0.35;
    /** Edges within this angle of each other are meant to be parallel. */
    private static final double PARALLEL_DEG = 2;

    /** The ring that a point names, and whether it names the hole rather than its edge. */
    private record Place(Point point, int ring, boolean inside) {}

    /** @throws UnusableShapeException saying which point names no such feature */
    static Dimension of(Edges entry, Measure measure) {
        return switch (measure.kind()) {
            case DIAMETER -> circle(round(entry, measure, 0), 2);
            case RADIUS -> circle(round(entry, measure, 0), 1);
            case ROUNDNESS -> roundness(round(entry, measure, 0));
            case CONCENTRICITY -> concentricity(entry, measure);
            case DISTANCE ->
                distance(entry, landmark(entry, place(entry, measure, 0)), landmark(entry, place(entry, measure, 1)));
            case ANGLE -> angle(straight(entry, measure, 0), straight(entry, measure, 1));
            case PITCH -> StretchDimensions.pitch(entry, measure);
            case MAJOR_DIAMETER -> StretchDimensions.diameter(entry, measure, Teeth.Tooth::crest, Teeth::crest);
            case MINOR_DIAMETER -> StretchDimensions.diameter(entry, measure, Teeth.Tooth::root, Teeth::root);
            case PITCH_DIAMETER -> StretchDimensions.pitchDiameter(entry, measure);
            case STRAIGHTNESS -> StretchDimensions.straightness(entry, measure);
            case GREATEST_WIDTH -> StretchDimensions.width(entry, measure, Heights::greatest);
            case LEAST_WIDTH -> StretchDimensions.width(entry, measure, Heights::least);
            case LENGTH_UNDER_HEAD -> underHead(entry, measure);
        };
    }

    /** One that has a single value on a part. */
    static Dimension plain(ToDoubleFunction<PosedEdges> reader, List<Point> anchors, @Nullable Point axis) {
        return new Dimension(part -> Reading.of(reader.applyAsDouble(part)), anchors, axis);
    }

    Reading read(PosedEdges part) {
        return reader.apply(part);
    }

    private static RoundEdge round(Edges entry, Measure measure, int i) {
        Place place = place(entry, measure, i);
        RoundEdge edge = place.inside
                ? RoundEdge.whole(entry, place.ring, null)
                : new RingSurvey(entry, place.ring).round(place.point);
        if (edge == null) {
            throw EntryChecks.fault(
                    measure,
                    place.inside
                            ? "the hole round " + which(measure, i) + " is not round: put the point on a round edge"
                            : "the edge at " + which(measure, i)
                                    + " is not round, or is less than an eighth of a circle");
        }
        return edge;
    }

    private static Dimension circle(RoundEdge edge, double radii) {
        return plain(
                part -> {
                    Circle circle = edge.find(part);
                    return circle == null ? Double.NaN : radii * circle.radius();
                },
                List.of(edge.circle.centre()),
                edge.axis());
    }

    private static Dimension roundness(RoundEdge edge) {
        return plain(edge::roundness, List.of(edge.circle.centre()), edge.axis());
    }

    private static Dimension concentricity(Edges entry, Measure measure) {
        RoundEdge first = round(entry, measure, 0);
        RoundEdge second = round(entry, measure, 1);
        double own = RingSurvey.OWN_GRAINS * entry.grain(0);
        boolean coaxial = first.circle.centre().distance(second.circle.centre()) <= own;
        if (coaxial && first.isWhole() && Math.abs(first.circle.radius() - second.circle.radius()) <= entry.grain(0)) {
            throw EntryChecks.fault(measure, EntryChecks.SAME_FEATURE);
        }
        return plain(
                part -> {
                    Circle one = first.find(part);
                    Circle other = second.find(part);
                    return one == null || other == null
                            ? Double.NaN
                            : 2 * one.centre().distance(other.centre());
                },
                List.of(first.circle.centre(), second.circle.centre()),
                coaxial && second.isWhole() ? first.axis() : null);
    }

    private static Dimension underHead(Edges entry, Measure measure) {
        Point first = place(entry, measure, 0).point;
        Point second = place(entry, measure, 1).point;
        Dimension found = HeadAndTip.of(entry, first, second);
        found = found == null ? HeadAndTip.of(entry, second, first) : found;
        if (found == null) {
            throw EntryChecks.fault(
                    measure,
                    "it needs a point on the tip, and one on a flat underside of the head that is 12 pixels wide on each side: for a countersunk head take a distance");
        }
        return found;
    }

    private static Dimension angle(StraightEdge first, StraightEdge second) {
        return plain(
                part -> {
                    Line one = first.find(part);
                    Line other = second.find(part);
                    return one == null || other == null ? Double.NaN : one.degreesTo(other);
                },
                List.of(first.line.origin(), second.line.origin()),
                null);
    }

    private static Dimension distance(Edges entry, Landmark first, Landmark second) {
        StraightEdge datum = datum(first, second);
        return plain(
                part -> {
                    if (first instanceof Crest crest && second instanceof Crest far) {
                        return crest.distance(far, part);
                    }
                    Point one = first.find(part);
                    Point other = second.find(part);
                    if (one == null || other == null) {
                        return Double.NaN;
                    }
                    if (datum == null) {
                        return one.distance(other);
                    }
                    // The pose gives the direction of an edge that is bent elsewhere, or too short to point as far as
                    // the other end.
                    boolean reaches = Math.abs(datum.line.along(one) - datum.line.along(other)) <= 2 * datum.half;
                    Line edge = Objects.requireNonNullElse(reaches ? datum.find(part) : null, datum.line);
                    return Math.abs(edge.offset(one) - edge.offset(other));
                },
                Stream.of(first, second)
                        .flatMap(end -> Stream.ofNullable(end.find(PosedEdges.of(entry))))
                        .toList(),
                null);
    }

    /** The straight edge that a distance is taken square to: the only one, or the longer of two that are parallel. */
    private static @Nullable StraightEdge datum(Landmark first, Landmark second) {
        StraightEdge one = first instanceof EdgePoint point ? point.straight() : null;
        StraightEdge other = second instanceof EdgePoint point ? point.straight() : null;
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        return one.line.degreesTo(other.line) > PARALLEL_DEG ? null : one.half >= other.half ? one : other;
    }

    private static Landmark landmark(Edges entry, Place place) {
        if (!place.inside) {
            return new RingSurvey(entry, place.ring).landmark(place.point);
        }
        RoundEdge round = RoundEdge.whole(entry, place.ring, null);
        if (round == null) {
            return Hole.of(entry, place.ring);
        }
        return part -> {
            Circle circle = round.find(part);
            return circle == null ? null : circle.centre();
        };
    }

    private static StraightEdge straight(Edges entry, Measure measure, int i) {
        Place place = place(entry, measure, i);
        StraightEdge edge = place.inside ? null : new RingSurvey(entry, place.ring).straight(place.point);
        if (edge == null) {
            throw EntryChecks.fault(measure, which(measure, i) + " is not on a straight edge");
        }
        return edge;
    }

    private static Place place(Edges entry, Measure measure, int i) {
        Point point = measure.at().get(i);
        double[] gaps = entry.rings.stream()
                .mapToDouble(ring -> RingSurvey.nearest(ring, point).distance(point))
                .toArray();
        int nearest = 0;
        for (int k = 1; k < gaps.length; k++) {
            Ring hole = entry.rings.get(k);
            if (hole.contains(point.x(), point.y())) {
                return new Place(point, k, gaps[k] > WELL_INSIDE * 2 * hole.signedArea() / hole.perimeter());
            }
            nearest = gaps[k] < gaps[nearest] ? k : nearest;
        }
        if (gaps[nearest] > Math.max(SNAP_SHARE * entry.size(), RingSurvey.OWN_GRAINS * entry.noise)) {
            throw EntryChecks.fault(
                    measure,
                    String.format(
                            Locale.ROOT,
                            "%s is in no hole, and %.3g units from the nearest edge: give it in the entry's own coordinates",
                            which(measure, i),
                            gaps[nearest]));
        }
        return new Place(point, nearest, false);
    }

    private static String which(Measure measure, int i) {
        return measure.at().size() == 1 ? "its point" : i == 0 ? "its first point" : "its second point";
    }
}
