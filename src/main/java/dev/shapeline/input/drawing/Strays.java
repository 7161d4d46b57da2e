package dev.shapeline.input.drawing;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.source.Jts;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;

/** Drops the lines whose place shows that they are no part: beside the page, or on the corner that is the origin. */
final class Strays {
    /** A marker's diagonal is under this share of that of the outline that it stands on. */
    private static final double MARKER = 0.2;

    private Strays() {}

    /** A part that overhangs the page keeps its holes, and a drawing that misses its page altogether stays whole. */
    static void dropOffPage(Loops loops, Envelope page, Remarks remarks) {
        List<Envelope> seen =
                loops.rings().stream().map(Jts::box).filter(page::intersects).toList();
        if (seen.isEmpty()) {
            return;
        }
        Envelope kept = new Envelope(page);
        seen.forEach(kept::expandToInclude);
        loops.open().stream()
                .map(Geometry::getEnvelopeInternal)
                .filter(page::intersects)
                .forEach(kept::expandToInclude);
        loops.open().removeIf(chain -> !kept.intersects(chain.getEnvelopeInternal()));
        loops.rings().removeIf(ring -> {
            boolean off = !kept.intersects(Jts.box(ring));
            if (off) {
                remarks.guess(
                        "left out the outline at %s, which is off the page; if it is a part, enlarge the page",
                        ring.point(0));
            }
            return off;
        });
    }

    /**
     * A marker is a small figure with cross-hairs or a pen of its own. It is centred on a corner of the largest outline's
     * box, or on the origin where an outline runs through that. At several corners, such figures are notches.
     */
    static void dropOriginMarker(Loops loops, double reach, Remarks remarks) {
        if (loops.rings().size() < 2) {
            return;
        }
        Ring largest = Collections.max(
                loops.rings(), Comparator.comparingDouble(ring -> Jts.box(ring).getDiameter()));
        Envelope extent = Jts.box(largest);
        Stream<Coordinate> origin = loops.rings().stream()
                .filter(ring -> Jts.box(ring).distance(new Envelope(0, 0, 0, 0)) <= reach)
                .filter(ring -> Jts.line(ring).isWithinDistance(Jts.FACTORY.createPoint(new Coordinate(0, 0)), reach))
                .map(ring -> new Coordinate(0, 0));
        List<Coordinate> corners = Stream.concat(
                        origin, Stream.of(Jts.FACTORY.toGeometry(extent).getCoordinates()))
                .distinct()
                .toList();
        Envelope marker = new Envelope();
        for (Ring ring : loops.rings()) {
            Envelope box = Jts.box(ring);
            Pen pen = loops.pen(ring);
            if (box.getDiameter() < MARKER * extent.getDiameter()
                    && box.getDiameter() > 4 * reach
                    && corners.stream().anyMatch(corner -> corner.distance(box.centre()) <= reach)
                    && !(pen.namesCut()
                            && !pen.layer().equals(loops.pen(largest).layer()))
                    && (!pen.line().equals(loops.pen(largest).line()) || hasCrossHairs(loops, box, reach))) {
                if (!marker.isNull() && !marker.intersects(box)) {
                    return;
                }
                marker.expandToInclude(box);
            }
        }
        if (!marker.isNull()) {
            Point place = Jts.point(marker.centre());
            marker.expandBy(reach);
            loops.rings().removeIf(ring -> marker.covers(Jts.box(ring)));
            loops.open().removeIf(chain -> marker.covers(chain.getEnvelopeInternal()));
            remarks.guess("left out the figure at %s as an origin marker; if it is a notch, trim the outline", place);
        }
    }

    private static boolean hasCrossHairs(Loops loops, Envelope box, double reach) {
        Geometry centre = Jts.FACTORY.createPoint(box.centre());
        return loops.open().stream().anyMatch(chain -> chain.isWithinDistance(centre, reach));
    }
}
