package dev.shapeline.input.drawing;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.drawing.Pen.Kind;
import dev.shapeline.input.source.InputException;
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
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.index.strtree.STRtree;
import org.locationtech.jts.operation.distance.IndexedFacetDistance;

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

    /** A nest starts within this share of its sheet's width from a corner, such as 15 mm on 600 by 300. */
    private static final double RIM = 0.05;

    /** Nested parts fill more than this share of the box round them, which few perforations do. */
    private static final double PACKED = 0.55;

    /** A circle under this share of the area of the largest outline beside it is a screw hole. */
    private static final double SCREW = 0.1;

    private static final int PROBES = 48;

    private final Loops loops;
    private final Set<Ring> shared;
    private final TwinLines twins;
    private final Remarks remarks;
    private final boolean chosen;
    private final IdentityHashMap<Ring, Part> parts = new IdentityHashMap<>();

    /**
     * @param shared the rings that borrow a side from another
     * @param chosen whether the user named the layers, so that none of their lines is a sheet or engraving, and a thin ring is one
     */
    Parts(Loops loops, List<Ring> shared, TwinLines twins, Remarks remarks, boolean chosen) {
        this.loops = loops;
        this.shared = new HashSet<>(shared);
        this.twins = twins;
        this.remarks = remarks;
        this.chosen = chosen;
    }

    /** In the order of their outlines. */
    List<Part> of(Nesting nesting) {
        double speck = Drawing.GAP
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
        requireUncrossed(outline, other -> false);
        if (!chosen) {
            twins.requireSturdy(outline);
        }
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
                // Cut-outs may overlap. What holds more, or is crossed by another pen, may well be no cut-out.
                requireUncrossed(
                        inner,
                        other -> isEngraving(outline, other)
                                || ((inner.inner.isEmpty() || isCounterbore(inner))
                                        && pen(other).line().equals(pen(inner).line())
                                        && (chosen || !isOtherWork(pen(outline), pen(inner)))));
                requireNoPitchCircle(inner);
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
        parts.put(outline.ring, new Part(outline.ring, united(holes)));
    }

    private void requireUncrossed(Loop loop, Predicate<Loop> unless) {
        loop.crossed.forEach((other, place) -> {
            if (!unless.test(other)) {
                throw remarks.overlap(place);
            }
        });
    }

    private void requireNoPitchCircle(Loop loop) {
        long centred = loop.crossed.keySet().stream()
                .filter(other -> isDrilled(other) && other.area < SCREW * loop.area)
                .filter(other -> loop.distance(other.ring.centroid()) <= Drawing.GAP * loop.box.getDiameter())
                .count();
        if (centred > 1 && isDrilled(loop)) {
            throw remarks.error("the circle at " + remarks.position(loop.ring.point(0))
                    + " overlaps holes that are centred on it, and may be their pitch circle or a cut-out:"
                    + " put a pitch circle on a layer called CENTER, or trim the cut-out");
        }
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

    /**
     * A sheet is named as one, or is a rectangle whose contents look more like parts than like cut-outs.
     *
     * @throws InputException when they look like both
     */
    private boolean isSheet(Loop outline) {
        Pen pen = pen(outline);
        boolean named = outline.inner.stream()
                .map(this::pen)
                .allMatch(inner -> (pen.namesStock() && !inner.layer().equals(pen.layer()))
                        || (pen.kind() == Kind.PAPER && inner.kind() == Kind.SOLID));
        if (named && !outline.inner.stream().allMatch(Parts::isDrilled)) {
            return isRectangle(outline) || haveHoles(outline.inner);
        }
        if (!isRectangle(outline)) {
            return false;
        }
        List<Loop> inner = outline.inner;
        long round = inner.stream().filter(Parts::isDrilled).count();
        List<Loop> holed =
                inner.stream().filter(loop -> isPartWithHoles(outline, loop)).toList();
        boolean painted = inner.stream()
                .map(loop -> pen(loop).fill())
                .noneMatch(fill -> fill.isEmpty() || fill.equals(pen.fill()));
        boolean drawn =
                inner.stream().map(this::pen).allMatch(own -> own.kind() == Kind.LINE || own.kind() == Kind.COVERED);
        boolean nested = isCrowded(outline)
                && 2 * round <= inner.size()
                && (painted || inner.stream().anyMatch(loop -> isShaped(loop.ring)))
                && drawn;
        if (holed.size() > round || (nested && (painted || !holed.isEmpty()))) {
            return true;
        }
        if (nested
                || (drawn && isPacked(outline))
                || holed.stream().flatMap(loop -> loop.inner.stream()).anyMatch(Parts::isDrilled)) {
            throw remarks.error("the rectangle at " + remarks.position(outline.ring.point(0))
                    + " may be a stock sheet or a plate: put a sheet on a layer called SHEET,"
                    + " or name a plate's layers with --layer");
        }
        return false;
    }

    /** Whether what it holds is packed into a corner, and is neither a frame's one window nor has screw holes. */
    private static boolean isPacked(Loop sheet) {
        Loop largest = sheet.inner.get(0);
        Envelope nest = new Envelope();
        sheet.inner.forEach(loop -> nest.expandToInclude(loop.box));
        double rim = Math.max(
                Math.min(nest.getMinX() - sheet.box.getMinX(), sheet.box.getMaxX() - nest.getMaxX()),
                Math.min(nest.getMinY() - sheet.box.getMinY(), sheet.box.getMaxY() - nest.getMaxY()));
        return rim <= RIM * sheet.box.minExtent()
                && sheet.inner.stream().mapToDouble(loop -> loop.area).sum() > PACKED * nest.getArea()
                && (sheet.inner.size() > 1 || (!isRound(largest.ring) && largest.area < NESTED * sheet.area))
                && sheet.inner.stream().noneMatch(loop -> isRound(loop.ring) && loop.area < SCREW * largest.area);
    }

    private static boolean isCrowded(Loop outline) {
        return outline.inner.size() > 1
                && outline.inner.stream().mapToDouble(loop -> loop.area).sum() > NESTED * outline.area;
    }

    /** Unlike a window, a slot or a bore. */
    private static boolean isShaped(Ring ring) {
        return Math.abs(ring.signedArea()) < FULL * Jts.line(ring).convexHull().getArea();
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
        return isCrowded(outline) || holes.stream().anyMatch(Parts::isShaped);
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
        return !painted
                && !named
                && (hole.kind() == Kind.COVERED || !hole.line().equals(outline.line()));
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

    /** Holes that meet are one. Each is widened by a hair, as a side in common was noded in only one of them. */
    private List<Ring> united(List<Ring> holes) {
        if (holes.size() < 2) {
            return holes;
        }
        List<Polygon> areas = holes.stream().map(Jts::polygon).toList();
        double hair = 10
                * Arrangement.SNAP
                * Jts.FACTORY.buildGeometry(areas).getEnvelopeInternal().getDiameter();
        STRtree tree = new STRtree();
        areas.forEach(area -> tree.insert(area.getEnvelopeInternal(), area));
        List<Ring> united = new ArrayList<>();
        List<Polygon> meeting = new ArrayList<>();
        for (int i = 0; i < holes.size(); i++) {
            Polygon area = areas.get(i);
            Envelope around = new Envelope(area.getEnvelopeInternal());
            around.expandBy(hair);
            List<?> near = tree.query(around);
            if (near.stream()
                    .map(Polygon.class::cast)
                    .anyMatch(other ->
                            !other.equalsExact(area) && IndexedFacetDistance.isWithinDistance(area, other, hair))) {
                remarks.guess(
                        "the cut-out at %s overlaps another or has a shared side, and they are read as one hole",
                        holes.get(i).point(0));
                meeting.add(area);
            } else {
                united.add(holes.get(i));
            }
        }
        Jts.polygons(Jts.FACTORY.buildGeometry(meeting).buffer(hair, 1))
                .forEach(hole -> united.add(Jts.rings(hole).get(0)));
        return united;
    }

    private Pen pen(Loop loop) {
        return loops.pen(loop.ring);
    }
}
