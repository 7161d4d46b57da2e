package dev.shapeline.input.drawing;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.drawing.Pen.Kind;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.Nesting;
import dev.shapeline.input.source.Nesting.Loop;
import dev.shapeline.input.source.Nesting.Part;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Geometry;

/**
 * Decides what each closed line of a drawing is. By the even-odd rule they are parts and holes in turn, but stock sheets,
 * counterbores and engraving are closed lines too. Lines alone never prove which, so each departure is a warning.
 */
public final class Parts {
    /** The area of a ring, as a share of that of the circle with its perimeter. A regular 16-gon has 0.987. */
    private static final double ROUND = 0.985;

    /** The share of its box that a sheet fills, and of its hull that a plain cut-out does. */
    private static final double FULL = 0.98;

    /** A recess is at most this many times as large as its hole. Countersinks reach 2.3, and spot faces 3. */
    private static final double WIDEST_RECESS = 3.1;

    /** How much the width of a recess may vary round its hole. That of a hexagon for a nut varies by 1.2. */
    private static final double EVEN = 1.25;

    /** Nested parts take more than this share of a sheet, and the holes of a plate seldom do. */
    private static final double NESTED = 1.0 / 3;

    private static final int PROBES = 48;

    private final Loops loops;
    private final Set<Ring> shared;
    private final Remarks remarks;
    private final boolean chosen;
    private final IdentityHashMap<Ring, Part> parts = new IdentityHashMap<>();

    /**
     * @param shared the rings that borrow a side from another
     * @param chosen whether the user named the layers, so that none of their lines is a sheet or engraving
     */
    Parts(Loops loops, List<Ring> shared, Remarks remarks, boolean chosen) {
        this.loops = loops;
        this.shared = new HashSet<>(shared);
        this.remarks = remarks;
        this.chosen = chosen;
    }

    /** In the order of their outlines. */
    List<Part> of(Nesting nesting) {
        double speck = EndJoiner.GAP
                * nesting.outermost().stream()
                        .mapToDouble(loop -> loop.box.getDiameter())
                        .max()
                        .orElse(0);
        for (Loop loop : nesting.outermost()) {
            if (loop.box.getDiameter() < speck) {
                remarks.guess("left out the speck at %s", loop.ring.point(0));
            } else {
                take(loop, true);
            }
        }
        // A ring that crosses itself may have no area. It is passed on, to be answered with that cause.
        return parts.isEmpty()
                ? nesting.parts()
                : loops.rings().stream()
                        .map(parts::get)
                        .filter(Objects::nonNull)
                        .toList();
    }

    public static boolean isRound(Ring ring) {
        return 4 * Math.PI * Math.abs(ring.signedArea()) > ROUND * Math.pow(ring.perimeter(), 2);
    }

    /** Whether a sheet's frame round these would hold parts with holes, rather than a plate hold counterbores. */
    static boolean haveHoles(List<Loop> loops) {
        return loops.stream().anyMatch(loop -> !loop.inner.isEmpty() && (loops.size() == 1 || !isRecess(loop)));
    }

    private void take(Loop outline, boolean outermost) {
        Point at = outline.ring.point(0);
        boolean mayBeSheet = !chosen
                && !outline.inner.isEmpty()
                && (outermost || pen(outline).namesStock());
        if (mayBeSheet && isSheet(outline)) {
            remarks.guess(
                    "left out the outline at %s as a stock sheet or backdrop; if it is a part, name its layers with --layer",
                    at);
            outline.inner.forEach(inner -> take(inner, false));
            return;
        }
        List<Ring> holes = new ArrayList<>();
        for (Loop inner : outline.inner) {
            if (!chosen && isEngraving(outline, inner)) {
                remarks.guess(
                        "left out the filled shape at %s as engraving; if it is a hole, draw it as a line",
                        inner.ring.point(0));
            } else {
                holes.add(hole(outline, inner));
            }
        }
        if (mayBeSheet && looksNested(outline, holes)) {
            remarks.guess(
                    "the rectangle at %s is read as a part with holes; if it is a stock sheet, delete it or leave it out with --layer",
                    at);
        }
        if (shared.contains(outline.ring)) {
            remarks.guess(
                    "the outline at %s is closed by a cut line shared with its neighbour, and is read as a part of its own",
                    at);
        }
        parts.put(
                outline.ring,
                new Part(outline.ring, holes.stream().anyMatch(shared::contains) ? united(holes) : holes));
    }

    private Ring hole(Loop outline, Loop opening) {
        Loop hole = opening;
        while (isCounterbore(hole)) {
            hole = hole.inner.get(0);
        }
        if (hole.area < opening.area) {
            remarks.guess(
                    "the lines at %s are read as a counterbore, whose innermost is the hole;"
                            + " if they are a part of their own, draw it apart",
                    hole.ring.centroid());
        } else if (!chosen && isOtherWork(pen(outline), pen(hole))) {
            remarks.guess(
                    pen(hole).kind() == Kind.COVERED
                            ? "the filled shape at %s lies on another, and is read as a hole; if it is engraving, put it on a layer called ENGRAVE"
                            : "the outline at %s differs from the one round it in layer or colour, and is read as a hole;"
                                    + " if it is engraving, put it on a layer called ENGRAVE",
                    hole.ring.point(0));
        }
        for (Loop island : hole.inner) {
            remarks.guess("the outline at %s lies in a hole, and is read as another part", island.ring.point(0));
            take(island, false);
        }
        return hole.ring;
    }

    /** A sheet is named as one, or is a rectangle that holds parts with holes and has no round hole of its own. */
    private boolean isSheet(Loop outline) {
        Pen pen = pen(outline);
        boolean named = outline.inner.stream()
                .map(this::pen)
                .allMatch(inner -> (pen.namesStock() && !inner.layer().equals(pen.layer()))
                        || (pen.kind() == Kind.PAPER && inner.kind() == Kind.SOLID));
        if (named && !outline.inner.stream().allMatch(Parts::isDrilled)) {
            return isRectangle(outline) || haveHoles(outline.inner);
        }
        return isRectangle(outline)
                && outline.inner.stream().noneMatch(Parts::isDrilled)
                && outline.inner.stream().anyMatch(inner -> isPartWithHoles(outline, inner));
    }

    /** Rather than a counterbore, a round hole with a slug in it, a gap in what is painted, or one of several filled letters. */
    private boolean isPartWithHoles(Loop sheet, Loop loop) {
        boolean painted = switch (pen(loop).kind()) {
            case PAPER -> pen(sheet).kind() == Kind.SOLID;
            case SOLID -> pen(sheet).kind() != Kind.LINE || sheet.inner.size() > 1;
            default -> false;
        };
        return loop.inner.size() >= (isRound(loop.ring) ? 2 : 1) && !isRecess(loop) && !painted;
    }

    private boolean looksNested(Loop outline, List<Ring> holes) {
        if (!isRectangle(outline) || pen(outline).kind() == Kind.SOLID) {
            return false;
        }
        if (holes.stream().anyMatch(Parts::isRound)) {
            return pen(outline).namesStock()
                    || outline.inner.stream().anyMatch(inner -> isPartWithHoles(outline, inner));
        }
        double cut =
                holes.stream().mapToDouble(hole -> Math.abs(hole.signedArea())).sum();
        return (holes.size() > 1 && cut > NESTED * outline.area)
                || holes.stream()
                        .anyMatch(hole -> Math.abs(hole.signedArea())
                                < FULL * Jts.line(hole).convexHull().getArea());
    }

    /** A laser cuts along lines, and engraves filled areas. A filled dot may still stand for a drilled hole. */
    private boolean isEngraving(Loop outline, Loop inner) {
        return pen(outline).kind() == Kind.LINE
                && pen(inner).kind() == Kind.SOLID
                && !isDrilled(inner)
                && !pen(inner).namesCut();
    }

    private static boolean isOtherWork(Pen outline, Pen hole) {
        boolean painted = hole.kind() == Kind.PAPER || (hole.kind() == Kind.SOLID && outline.kind() == Kind.SOLID);
        boolean named = hole.namesCut() && !hole.layer().equals(outline.layer());
        return !painted && !named && (hole.kind() == Kind.COVERED || !hole.equals(outline));
    }

    /** An island that is filled in a hole that is not is a part. */
    private boolean isCounterbore(Loop loop) {
        return isRecess(loop) && pen(loop.inner.get(0)).kind() != Kind.SOLID;
    }

    /** Whether the ring keeps an even distance round a single hole, or round another such ring. */
    private static boolean isRecess(Loop loop) {
        if (loop.inner.size() != 1) {
            return false;
        }
        Loop hole = loop.inner.get(0);
        Ring probes = hole.ring.resample(PROBES);
        DoubleSummaryStatistics widths = IntStream.range(0, PROBES)
                .mapToDouble(i -> loop.distance(probes.point(i)))
                .summaryStatistics();
        return loop.box.getDiameter() <= WIDEST_RECESS * hole.box.getDiameter()
                && widths.getMax() <= EVEN * widths.getMin()
                && hole.inner.size() <= 1;
    }

    private static boolean isDrilled(Loop loop) {
        return loop.inner.isEmpty() && isRound(loop.ring);
    }

    private static boolean isRectangle(Loop loop) {
        return loop.area > FULL * loop.box.getArea();
    }

    /** Holes with a side in common are one. Each is widened by a hair, as that side was noded in only one of them. */
    private List<Ring> united(List<Ring> holes) {
        holes.stream()
                .filter(shared::contains)
                .forEach(hole -> remarks.guess(
                        "the outline at %s is closed by a shared line, and is read as a hole together with its neighbour",
                        hole.point(0)));
        Geometry all =
                Jts.FACTORY.buildGeometry(holes.stream().map(Jts::polygon).toList());
        return Jts.polygons(all.buffer(
                        10 * Arrangement.SNAP * all.getEnvelopeInternal().getDiameter(), 1))
                .stream()
                .map(hole -> Jts.rings(hole).get(0))
                .toList();
    }

    private Pen pen(Loop loop) {
        return loops.pen(loop.ring);
    }
}
