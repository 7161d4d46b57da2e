package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.Ring;
import org.jspecify.annotations.Nullable;

/** What a shape record must satisfy before its geometry is looked at. */
final class ShapeChecks {
    /** No tracer puts an outline this many pixels beyond its image, so the stated size is wrong. */
    private static final double WELL_PAST = 2;

    private ShapeChecks() {}

    /** Returns the bounds of the outline. */
    static Box require(Shape shape) {
        requireSize(shape);
        requireFinite(shape.outline());
        shape.holes().forEach(ShapeChecks::requireFinite);
        requirePositive("mmPerUnit", shape.mmPerUnit());
        requireSound(shape.teaching());
        Box box = Box.of(shape.outline());
        if (box.diagonal() < 1 / Limits.COORDINATE) {
            throw new UnusableShapeException("the outline encloses no area: its points coincide");
        }
        PixelGrid grid = shape.grid();
        if (grid != null && !(grid.step() <= box.diagonal() && Math.abs(grid.inset()) <= grid.step())) {
            throw new UnusableShapeException(
                    "pixelGrid needs a step from 0 to the part's size, and an inset of at most one step");
        }
        ImageSize frame = shape.frame();
        if (frame != null) {
            requireInside(box, frame);
        }
        return box;
    }

    private static void requireSound(Teaching teaching) {
        requirePositive("tolerance", teaching.tolerance());
        requirePositive("tolerance", teaching.tolerancePercent());
        Integer symmetry = teaching.symmetry();
        if (symmetry != null && (symmetry < 0 || symmetry > Limits.SYMMETRY)) {
            throw new UnusableShapeException("symmetry must be from 0 to " + Limits.SYMMETRY + ", not " + symmetry);
        }
        if (Math.max(teaching.measures().size(), teaching.zones().size()) > Limits.FEATURES) {
            throw new UnusableShapeException("an entry has at most " + Limits.FEATURES + " measures and as many zones");
        }
        for (Zone zone : teaching.zones()) {
            requirePositive("a zone's tolerance", zone.tolerance());
            if (zone.points().size() < 3 || zone.points().size() > Limits.FEATURES) {
                throw new UnusableShapeException("a zone needs from 3 to " + Limits.FEATURES + " points");
            }
        }
        teaching.mapped(place -> {
            requireFinite(Ring.of(place.x(), place.y()));
            return place;
        });
    }

    private static void requireSize(Shape shape) {
        if (shape.holes().size() > Limits.HOLES) {
            throw new UnusableShapeException(
                    "the shape has " + shape.holes().size() + " holes; the limit is " + Limits.HOLES);
        }
        long points = shape.outline().size();
        for (Ring hole : shape.holes()) {
            points += hole.size();
        }
        if (points > Limits.POINTS) {
            throw new UnusableShapeException("the shape has " + points + " points; the limit is " + Limits.POINTS);
        }
        if (shape.outline().size() < 3) {
            throw new UnusableShapeException("an outline needs at least 3 points, and this one has "
                    + shape.outline().size());
        }
    }

    private static void requireFinite(Ring ring) {
        for (int i = 0; i < ring.size(); i++) {
            if (!(Math.abs(ring.x(i)) <= Limits.COORDINATE && Math.abs(ring.y(i)) <= Limits.COORDINATE)) {
                throw new UnusableShapeException("the point (" + ring.x(i) + ", " + ring.y(i)
                        + ") is not a pair of numbers within " + Limits.COORDINATE + " of zero");
            }
        }
    }

    private static void requirePositive(String name, @Nullable Double value) {
        if (value != null && !(value >= 1 / Limits.COORDINATE && value <= Limits.COORDINATE)) {
            throw new UnusableShapeException(name + " must be a positive number, not " + value);
        }
    }

    /** Pixel centres run from 0 to the size less one. A frame too small for pixels is in units of its own. */
    private static void requireInside(Box box, ImageSize frame) {
        requirePositive("the frame's width", frame.width());
        requirePositive("the frame's height", frame.height());
        double margin = Math.min(frame.width(), frame.height()) >= 8 ? 1 : 0;
        requireClear("left", box.minX());
        requireClear("top", box.minY());
        requireClear("right", frame.width() - margin - box.maxX());
        requireClear("bottom", frame.height() - margin - box.maxY());
    }

    private static void requireClear(String side, double clearance) {
        if (clearance < -WELL_PAST) {
            throw new UnusableShapeException("the outline lies outside its image: it runs past the " + side + " edge");
        }
        if (clearance <= 0) {
            throw new UnusableShapeException("the part is clipped: it touches the " + side + " edge of the image");
        }
    }
}
