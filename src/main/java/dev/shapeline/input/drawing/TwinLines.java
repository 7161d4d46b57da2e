package dev.shapeline.input.drawing;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.Nesting;
import dev.shapeline.input.source.Nesting.Loop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.buffer.BufferOp;
import org.locationtech.jts.operation.buffer.BufferParameters;

/** Replaces the two sides of a kerf, or of a stroke that was turned into a path, by the line between them. */
final class TwinLines {
    /** In mm. It covers a laser's kerf, and strokes of a pixel (0.26) or a point (0.35). */
    private static final double WIDEST_CUT = 0.4;

    /** The same without a scale, as a share of the diagonal: a stroke of one pixel round a square of a hundred. */
    private static final double WIDEST_SHARE = 0.0075;

    /** No frame that can be handled has a wall under this share of its diagonal, and as narrow as a cut. */
    private static final double TOO_THIN = 0.003;

    /** Of the area of a circle of the same perimeter. An octagon has 0.95. */
    private static final double ROUND = 0.98;

    /** A wall over this share of the diagonal is that of a ring, however small. */
    private static final double STURDY = 0.02;

    /** The mean widths of the strokes of one pen differ by less than this factor. */
    private static final double ALIKE = 1.25;

    private final Loops loops;
    private final Remarks remarks;
    private final @Nullable Double mmPerUnit;
    private final Set<Ring> merged = Collections.newSetFromMap(new IdentityHashMap<>());

    TwinLines(Loops loops, Remarks remarks, @Nullable Double mmPerUnit) {
        this.loops = loops;
        this.remarks = remarks;
        this.mmPerUnit = mmPerUnit;
    }

    /** Tells whether it changed the rings. */
    boolean merge(Nesting nesting) {
        List<Loop> all = new ArrayList<>(nesting.outermost());
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).inner);
        }
        double cut = ALIKE
                * all.stream()
                        .filter(this::isCut)
                        .mapToDouble(TwinLines::wall)
                        .max()
                        .orElse(0);
        for (Loop loop : all) {
            if (wall(loop) <= cut && !merged.contains(loop.ring)) {
                merge(loop, cut);
            }
        }
        return !merged.isEmpty() && loops.rings().removeIf(merged::contains);
    }

    /** Refuses a part that may be a thin ring, or the two sides of a cut. */
    void requireSturdy(Loop part) {
        if (isThin(part) && (isNarrow(part) || holdsItsLike(part))) {
            throw remarks.error("the two lines at " + remarks.position(part.ring.point(0)) + " are "
                    + Jts.text(wall(part)) + " apart, and may be a thin ring or one cut drawn twice:"
                    + " draw a cut as one line, or name a ring's layer with --layer");
        }
    }

    /** A stroke that was turned into a path may have its fill's edge between its sides. */
    private void merge(Loop outer, double cut) {
        List<Ring> sides = new ArrayList<>(outer.copies);
        double width = 0;
        for (Loop side = outer; wall(side) <= cut; side = side.inner.get(0)) {
            width += wall(side);
            sides.addAll(side.inner.get(0).copies);
        }
        BufferParameters sharp = new BufferParameters();
        sharp.setJoinStyle(BufferParameters.JOIN_MITRE);
        Pen pen = loops.pen(outer.ring);
        for (Polygon middle : Jts.polygons(BufferOp.bufferOp(Jts.polygon(outer.ring), -width / 2, sharp))) {
            loops.add(Jts.rings(middle).get(0), new Pen(pen.layer(), pen.colour(), Pen.Kind.LINE, ""));
            merged.addAll(sides);
        }
        remarks.guess("the two close lines at %s are read as one cut, midway between them", outer.ring.point(0));
    }

    private boolean isCut(Loop loop) {
        return isThin(loop)
                && isNarrow(loop)
                && ((wall(loop) <= TOO_THIN * loop.box.getDiameter() && !isRound(loop)) || holdsItsLike(loop));
    }

    /** A round one may be a shim or a piston ring, however thin. */
    private static boolean isRound(Loop loop) {
        return 4 * Math.PI * loop.area > ROUND * loop.ring.perimeter() * loop.ring.perimeter();
    }

    private static boolean isThin(Loop loop) {
        return wall(loop) <= STURDY * loop.box.getDiameter();
    }

    private boolean isNarrow(Loop loop) {
        return wall(loop) <= (mmPerUnit == null ? WIDEST_SHARE * loop.box.getDiameter() : WIDEST_CUT / mmPerUnit);
    }

    /** As an outline does whose holes are drawn with the same pen. */
    private static boolean holdsItsLike(Loop loop) {
        return loop.inner.get(0).inner.stream()
                .anyMatch(hole -> wall(hole) < ALIKE * wall(loop) && wall(loop) < ALIKE * wall(hole));
    }

    /** The mean distance to the ring inside it. It is infinite unless there is exactly one. */
    private static double wall(Loop loop) {
        if (loop.inner.size() != 1) {
            return Double.POSITIVE_INFINITY;
        }
        Loop inner = loop.inner.get(0);
        return 2 * (loop.area - inner.area) / (loop.ring.perimeter() + inner.ring.perimeter());
    }
}
