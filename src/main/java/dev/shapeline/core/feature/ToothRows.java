package dev.shapeline.core.feature;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Boundary;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Finds the rows of evenly spaced teeth on an outline. */
public final class ToothRows {
    /** More than the stairs of a smoothed trace turn it, and less than the shallowest thread does. */
    private static final double CREST_TURN = Math.toRadians(35);

    private static final int FEWEST_CRESTS = 4;

    /** Bumps below this share of the height of the teeth are fluff between them. */
    private static final double LOWEST_TOOTH = 0.3;

    /** A crest follows the last within these shares of a pitch, along the row and across it, as on the cone of a wood screw. */
    private static final double IN_STEP = 0.2;

    private static final double IN_LINE = 0.45;

    /** It is among so many bumps after the last. */
    private static final int MOST_SKIPPED = 4;

    private ToothRows() {}

    /** Whether the outline bends to and fro often enough for two rows. This is cheap to ask. */
    static boolean mayBeOn(Boundary boundary) {
        Ring ring = boundary.edgeRing(0);
        return ring.size() >= 4 * FEWEST_CRESTS && Bend.of(ring, CREST_TURN).size() >= 4 * FEWEST_CRESTS;
    }

    public static List<Flank> of(Boundary boundary, double pixel, double noise) {
        Ring ring = boundary.edgeRing(0);
        List<Point> crests = crests(Feature.onRing(boundary, 0, noise));
        List<Flank> flanks = new ArrayList<>();
        for (int i = 0; i < crests.size(); i++) {
            NavigableMap<Integer, Point> row = new TreeMap<>();
            int last = follow(crests, i, row);
            if (row.size() >= FEWEST_CRESTS && !skipsTeeth(crests, i, row)) {
                Flank.through(ring, row, pixel)
                        .or(() -> Flank.tapered(ring, row, pixel))
                        .ifPresent(flanks::add);
                i = last;
            }
        }
        return flanks;
    }

    /** A shoulder that lies two or three pitches before a thread begins a row of every second or third tooth. */
    private static boolean skipsTeeth(List<Point> crests, int start, NavigableMap<Integer, Point> row) {
        NavigableMap<Integer, Point> next = new TreeMap<>();
        follow(crests, (start + 1) % crests.size(), next);
        return next.size() > row.size() && step(row) > (2 - 2 * IN_STEP) * step(next);
    }

    private static double step(NavigableMap<Integer, Point> row) {
        return row.firstEntry().getValue().distance(row.lastEntry().getValue()) / row.lastKey();
    }

    private static List<Point> crests(List<Feature> features) {
        List<Feature> bumps = features.stream().filter(Feature::proud).toList();
        double[] heights = bumps.stream().mapToDouble(Feature::height).sorted().toArray();
        return heights.length < 2 * FEWEST_CRESTS
                ? List.of()
                : bumps.stream()
                        .filter(bump -> bump.height() >= LOWEST_TOOTH * heights[heights.length - 2 * FEWEST_CRESTS])
                        .map(Feature::centre)
                        .toList();
    }

    /** Collects the crests that keep step from one on, by their number in the row. One may be missing. Returns the last one's index. */
    private static int follow(List<Point> crests, int start, NavigableMap<Integer, Point> row) {
        int last = start + 1;
        row.put(0, crests.get(start));
        row.put(1, crests.get(last % crests.size()));
        for (int i = last + 1; i <= last + MOST_SKIPPED && i < start + crests.size(); i++) {
            Map.Entry<Integer, Point> end = row.lastEntry();
            Map.Entry<Integer, Point> before = row.floorEntry(Math.max(0, end.getKey() - 2));
            double stepX = (end.getValue().x() - before.getValue().x()) / (end.getKey() - before.getKey());
            double stepY = (end.getValue().y() - before.getValue().y()) / (end.getKey() - before.getKey());
            Point next = crests.get(i % crests.size());
            double dx = next.x() - end.getValue().x();
            double dy = next.y() - end.getValue().y();
            double along = (dx * stepX + dy * stepY) / (stepX * stepX + stepY * stepY);
            double across = (dx * stepY - dy * stepX) / (stepX * stepX + stepY * stepY);
            int steps = along > 1.5 && row.size() > 2 ? 2 : 1;
            if (Math.abs(along - steps) < IN_STEP && Math.abs(across) < IN_LINE) {
                row.put(end.getKey() + steps, next);
                last = i;
            }
        }
        return last;
    }
}
