package dev.shapeline.core.gauge;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.core.shape.Zone;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;

/** Refuses measures and zones that make no sense, before any feature is looked for. {@link Silhouette#of} has bounded them. */
final class EntryChecks {
    static final String SAME_FEATURE = "both points name the same edge or hole";

    /** A zone for a sprue may lie just beside the part: within this share of its size. */
    private static final double BESIDE = 0.05;

    private EntryChecks() {}

    static void require(Teaching teaching, Edges entry) {

        Set<String> names = new HashSet<>();
        for (Measure measure : teaching.measures()) {
            if (measure.name().isBlank() || measure.name().length() > Limits.NAME) {
                throw new UnusableShapeException("a measure needs a name of 1 to " + Limits.NAME + " characters");
            }
            if (!names.add(measure.name())) {
                throw fault(measure, "another measure has the same name");
            }
            require(measure);
        }
        for (int i = 0; i < teaching.zones().size(); i++) {
            String fault = fault(teaching.zones().get(i), entry);
            if (fault != null) {
                throw new UnusableShapeException("zone " + (i + 1) + ": " + fault);
            }
        }
    }

    static UnusableShapeException fault(Measure measure, String cause) {
        return new UnusableShapeException("measure \"" + measure.name() + "\": " + cause);
    }

    private static void require(Measure measure) {
        boolean single = measure.kind().points() == 1;
        if (measure.at().size() != measure.kind().points()) {
            throw fault(
                    measure,
                    "it needs " + (single ? "one point" : "two points") + ", and has "
                            + measure.at().size());
        }

        Double min = measure.min();
        Double max = measure.max();
        if ((min != null && !Double.isFinite(min)) || (max != null && !Double.isFinite(max))) {
            throw fault(measure, "a limit is not a number");
        }
        if (min != null && max != null && min > max) {
            throw fault(measure, "its min is above its max");
        }
        if (max != null && max <= 0) {
            throw fault(measure, "its max is not above 0: limits are whole values, not deviations");
        }
        if (measure.kind().isFormError() && max == null && min != null) {
            throw fault(measure, "it has a min and no max, but it is 0 on a perfect part: give the most that may pass");
        }
        if (measure.kind() == Measure.Kind.ANGLE && min != null && min >= 90) {
            throw fault(measure, "its min is not under 90: an angle runs from 0 to 90, so give 135 as 45");
        }
    }

    private static @Nullable String fault(Zone zone, Edges entry) {

        Polygon area = polygon(zone.points());
        if (!area.isValid()) {
            return "it crosses itself or encloses nothing: check the order of its points";
        }
        Polygon part = polygon(entry.rings.get(0));
        if (!area.isWithinDistance(part, BESIDE * entry.size())) {
            return "it lies off the part: give it in the entry's own coordinates";
        }
        return zone.tolerance() == null
                        && entry.rings.stream()
                                .allMatch(ring -> area.covers(polygon(ring).getExteriorRing()))
                ? "it ignores the whole part, so that anything would pass"
                : null;
    }

    static Polygon polygon(Ring ring) {
        Coordinate[] closed = new Coordinate[ring.size() + 1];
        Arrays.setAll(closed, i -> new Coordinate(ring.x(i % ring.size()), ring.y(i % ring.size())));
        return new GeometryFactory().createPolygon(closed);
    }
}
