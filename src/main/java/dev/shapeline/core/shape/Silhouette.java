package dev.shapeline.core.shape;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import java.util.ArrayList;
import java.util.List;

/**
 * A usable shape, in its sender's coordinates. Every ring has a positive area, no repeated vertex and no spur, and
 * starts at its vertex farthest from its centroid, so that the sender's choice of start and direction leaves no trace.
 *
 * @param holes in the sender's order, after those that a slit in the outline led to
 * @param grid the pixel grid that the shape was traced on, if any
 */
public record Silhouette(Ring outline, List<Ring> holes, PixelGrid grid) {
    /** Features narrower than this share of the outline's radius are rounding errors. */
    private static final double RESOLUTION = 5e-5;

    /** The share of the area that may be wound twice or backwards, as it is where a gap was closed by a straight line. */
    private static final double CROSSED_SHARE = 0.25;

    /**
     * Checks and cleans a shape. A hole that encloses nothing is dropped.
     *
     * @throws UnusableShapeException when it is past the {@link Limits}, is not finite, is clipped by its frame, crosses
     *     itself or encloses nothing
     */
    public static Silhouette of(Shape shape) {
        Box box = ShapeChecks.require(shape);
        double epsilon = RESOLUTION * box.diagonal() / 2;
        Ring outline = Spurs.remove(shape.outline(), epsilon);
        if (outline.size() >= 3 && Winding.crossedShare(outline, box) > CROSSED_SHARE) {
            throw new UnusableShapeException("the outline crosses itself: check the order of its points");
        }
        if (!enclosesArea(outline, epsilon, box)) {
            throw new UnusableShapeException("the outline encloses no area: its points lie on a line");
        }

        List<Ring> given = new ArrayList<>();
        Ring cut = Slits.cut(outline, epsilon, given);
        if (!given.isEmpty()) {
            outline = Spurs.remove(cut, epsilon);
            if (!enclosesArea(outline, epsilon, box)) {
                throw new UnusableShapeException("the outline encloses no area: it runs back along itself");
            }
        }
        given.addAll(shape.holes());
        List<Ring> holes = new ArrayList<>();
        for (Ring raw : given) {
            Ring hole = Spurs.remove(raw, epsilon);
            Box holeBox = hole.size() < 3 ? box : Box.of(hole);
            if (enclosesArea(hole, epsilon, holeBox)) {
                if (!box.holds(holeBox, box.diagonal() / 2)) {
                    throw new UnusableShapeException("a hole lies outside the outline");
                }
                holes.add(canonical(hole));
            }
        }
        outline = canonical(outline);
        return new Silhouette(outline, List.copyOf(holes), shape.grid() == null ? PixelGrid.of(outline) : shape.grid());
    }

    /**
     * The cheap half of {@link #of}, for a shape that is about to be corrected and then cleaned: checks its size and its
     * frame, drops needless vertices and settles its grid. The rings are in no particular order or direction.
     */
    public static Silhouette rough(Shape shape) {
        double epsilon = RESOLUTION * ShapeChecks.require(shape).diagonal() / 2;
        Ring outline = Spurs.remove(shape.outline(), epsilon);
        if (outline.size() < 3 || outline.signedArea() == 0) {
            return of(shape);
        }
        List<Ring> holes = shape.holes().stream()
                .map(hole -> Spurs.remove(hole, epsilon))
                .filter(hole -> hole.size() >= 3)
                .toList();
        return new Silhouette(outline, holes, shape.grid() == null ? PixelGrid.of(outline) : shape.grid());
    }

    /** The side of a pixel or, for the noisy outline of a shape that has no grid, what stands for it. 0 for a drawing. */
    public double grain(Shape shape) {
        return grid.step() > 0 ? grid.step() : Noise.grain(shape, outline);
    }

    /** The centre of the material: of the outline's area, less the holes'. */
    public Point centroid() {
        Point centre = outline.centroid();
        double area = outline.signedArea();
        double x = 0;
        double y = 0;
        for (Ring hole : holes) {
            area -= hole.signedArea();
            x += hole.signedArea() * (centre.x() - hole.centroid().x());
            y += hole.signedArea() * (centre.y() - hole.centroid().y());
        }
        return area > 0 ? new Point(centre.x() + x / area, centre.y() + y / area) : centre;
    }

    private static boolean enclosesArea(Ring ring, double epsilon, Box box) {
        return ring.size() >= 3 && Math.abs(ring.signedArea()) > epsilon * box.diagonal();
    }

    private static Ring canonical(Ring ring) {
        Ring started = ring.startingAt(ring.farthestFrom(ring.centroid()));
        return started.signedArea() < 0 ? started.reversed() : started;
    }
}
