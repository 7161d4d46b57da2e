package dev.shapeline.core.gauge;

import dev.shapeline.core.feature.Flank;
import dev.shapeline.core.feature.Roughness;
import dev.shapeline.core.feature.RowAxes;
import dev.shapeline.core.feature.ScrewThread;
import dev.shapeline.core.feature.ToothRows;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The threads and other rows of teeth that inspection sees on an entry, in the entry's own coordinates. */
final class Rows {
    /** A place is on a crest or a root within this share of the depth. */
    private static final double NEAR = 0.3;
    /** A proposed stretch stops this many pitches short of each end of the full thread, since screws differ in length. */
    private static final double MARGIN = 0.5;
    /** To keep this many pitches, a short thread's goes as far the other way, which is up to its last full crests. */
    private static final double ENOUGH = 4;

    private final Similarity toEntry;
    private final List<ScrewThread> threads;
    private final List<Flank> rows;

    Rows(Shape entry, Silhouette cleaned) {
        Boundary boundary = new Boundary(cleaned);
        double pixel = cleaned.grain(entry) / boundary.radius();
        double noise = Roughness.ofEntry(entry, boundary, pixel);
        toEntry = boundary.toOriginal;
        threads = ScrewThread.of(boundary, pixel, noise);
        rows = ToothRows.of(boundary, pixel, noise);
    }

    /** For each thread that is long enough to gauge, two points on its axis between which both sides are fully formed. The longest comes first. */
    List<List<Point>> threadAxes() {
        return threads.stream()
                .filter(thread -> thread.flanks.stream()
                        .allMatch(flank ->
                                flank.whole().length() > (ThreadProfile.FEWEST_PITCHES - MARGIN) * flank.pitch()))
                .map(this::axis)
                .toList();
    }

    private List<Point> axis(ScrewThread thread) {
        Flank one = thread.flanks.get(0);
        Flank other = thread.flanks.get(1);
        RowAxes axes = one.axes();
        // The two sides run opposite ways.
        Point start = other.axes().at(other.whole().to());
        Point end = other.axes().at(other.whole().from());
        double from = Math.max(one.whole().from(), axes.along(start.x(), start.y()));
        double to = Math.min(one.whole().to(), axes.along(end.x(), end.y()));
        double spare = (to - from) / one.pitch() - ENOUGH;
        double margin = Math.max(-MARGIN, Math.min(MARGIN, spare / 2)) * one.pitch();
        return Stream.of(axes.at(from + margin), axes.at(to - margin))
                .map(near ->
                        axes.at(axes.along(near.x(), near.y()), other.axes().out(near.x(), near.y()) / 2))
                .map(toEntry::apply)
                .toList();
    }

    /** The crest or root of a thread at a place on the outline. */
    Optional<Crest> threadCrest(Point place) {
        return crest(threads.stream().flatMap(thread -> thread.flanks.stream()), place);
    }

    /** The same on any row of teeth. */
    Optional<Crest> crest(Point place) {
        return crest(rows.stream(), place);
    }

    private Optional<Crest> crest(Stream<Flank> flanks, Point place) {
        Point at = toEntry.inverse().apply(place);
        return flanks.flatMap(flank -> {
                    RowAxes axes = flank.axes();
                    double depth = flank.crest() - flank.root();
                    double teeth = axes.along(at.x(), at.y()) / flank.pitch();
                    double out = axes.out(at.x(), at.y());
                    int sign = Math.abs(out - flank.crest()) <= NEAR * depth
                            ? 1
                            : Math.abs(out - flank.root()) <= NEAR * depth ? -1 : 0;
                    return sign == 0 || teeth < -NEAR || teeth > flank.crests().size() - 1 + NEAR
                            ? Stream.empty()
                            : Stream.of(new Crest(
                                    new Line(place, axes.alongX(), axes.alongY()),
                                    flank.pitch() * toEntry.scale(),
                                    depth * toEntry.scale(),
                                    sign));
                })
                .findFirst();
    }
}
