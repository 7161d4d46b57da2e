package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.Ring;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a shape's lengths are known in, which decides whether its size can be held against another's.
 *
 * @param camera whose pixels they are, where that is known
 */
public record Unit(Kind kind, @Nullable String camera) {
    public enum Kind {
        MM,
        PIXELS,
        /** A bare pixel staircase on whole coordinates: in pixels against pixels, and otherwise of no unit. */
        STAIRCASE,
        NONE,
        /** Of an entry that was taught to fit at any size. */
        ANY
    }

    public static final Unit MM = new Unit(Kind.MM, null);
    public static final Unit PIXELS = new Unit(Kind.PIXELS, null);
    public static final Unit NONE = new Unit(Kind.NONE, null);
    public static final Unit ANY = new Unit(Kind.ANY, null);
    private static final Unit STAIRCASE = new Unit(Kind.STAIRCASE, null);

    /** A contour that lies nearly upright has so many steps of one pixel. In a shorter outline, they may have been typed. */
    private static final int FEWEST_STEPS = 2;

    private static final double SHORTEST = 100;

    public static Unit of(Shape shape, Silhouette cleaned) {
        String camera = shape.camera() == null ? shape.teaching().pixelsOf() : shape.camera();
        PixelGrid stated = shape.grid();
        if (shape.mmPerUnit() != null) {
            return MM;
        }
        if (camera != null) {
            return new Unit(Kind.PIXELS, camera);
        }
        if (shape.frame() != null || (stated != null && stated.step() > 0)) {
            return PIXELS;
        }
        return stated == null && isStaircase(shape, cleaned) ? STAIRCASE : NONE;
    }

    /** The shape without its frame, and with what else it takes to keep its unit when it is turned and shifted. */
    public static Shape kept(Shape shape) {
        Silhouette cleaned = Silhouette.of(shape);
        Unit unit = of(shape, cleaned);
        boolean traced = cleaned.grid().step() > 0;
        PixelGrid grid = traced && unit.kind != Kind.NONE
                ? cleaned.grid()
                : unit.isInPixels() ? new PixelGrid(1, 0) : shape.grid();
        return shape.withFrame(null).withGrid(grid);
    }

    /** Whether a size in this unit means anything. */
    public boolean hasLength() {
        return kind != Kind.NONE && kind != Kind.ANY;
    }

    public boolean isInPixels() {
        return kind == Kind.PIXELS || kind == Kind.STAIRCASE;
    }

    /** Whether sizes in the two are in one measure. */
    public boolean isSameAs(Unit other) {
        return kind == Kind.MM
                ? other.kind == Kind.MM
                : isInPixels()
                        && other.isInPixels()
                        && (camera == null || other.camera == null || camera.equals(other.camera));
    }

    /** Whether a part in one can be matched to an entry in the other: its size then counts, or is free. */
    public boolean goesWith(Unit other) {
        return isSameAs(other) || kind == Kind.ANY || other.kind == Kind.ANY || (isBare() && other.isBare());
    }

    /** What follows a length: " mm", " px" or nothing. */
    public String suffix() {
        return kind == Kind.MM ? " mm" : kind == Kind.PIXELS ? " px" : "";
    }

    /** How a shape is measured, to follow "is". */
    public String text() {
        return switch (kind) {
            case MM -> "in mm";
            case PIXELS, STAIRCASE -> camera == null ? "in pixels" : "in the pixels of the camera " + camera;
            case NONE -> "without a unit";
            case ANY -> "of any size";
        };
    }

    private boolean isBare() {
        return kind == Kind.NONE || kind == Kind.STAIRCASE;
    }

    /** A box that lies nearly upright has few stairs, but its steps or a round hole may still show the pixels. */
    private static boolean isStaircase(Shape shape, Silhouette cleaned) {
        return isWhole(shape.outline())
                && shape.holes().stream().allMatch(Unit::isWhole)
                && (cleaned.grid().step() == 1
                        || hasPixelSteps(shape.outline())
                        || cleaned.holes().stream()
                                .anyMatch(hole -> PixelGrid.of(hole).step() == 1));
    }

    private static boolean isWhole(Ring ring) {
        return IntStream.range(0, ring.size())
                .allMatch(i -> ring.x(i) == Math.rint(ring.x(i)) && ring.y(i) == Math.rint(ring.y(i)));
    }

    /** Whether every edge runs along an axis or a diagonal, and some are one pixel long. */
    private static boolean hasPixelSteps(Ring ring) {
        int steps = 0;
        for (int i = 0; i < ring.size(); i++) {
            double dx = Math.abs(ring.x((i + 1) % ring.size()) - ring.x(i));
            double dy = Math.abs(ring.y((i + 1) % ring.size()) - ring.y(i));
            if (dx != 0 && dy != 0 && dx != dy) {
                return false;
            }
            steps += Math.max(dx, dy) == 1 ? 1 : 0;
        }
        return steps >= FEWEST_STEPS && ring.perimeter() >= SHORTEST;
    }
}
