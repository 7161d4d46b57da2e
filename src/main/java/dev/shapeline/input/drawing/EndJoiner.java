package dev.shapeline.input.drawing;

import static dev.shapeline.input.drawing.Drawing.GAP;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.index.kdtree.KdTree;
import org.locationtech.jts.index.strtree.STRtree;

/**
 * Makes the ends of strokes that were meant to meet exactly equal. Loose ends
 * are paired from the smallest gap up, so that a stroke shorter than the widest gap keeps its place in the chain.
 */
final class EndJoiner {
    private static final double[] PASSES = {GAP / 1000, GAP / 100, GAP / 30, GAP / 10, GAP / 3, GAP};
    private static final double ROUNDING = 1e-8;

    private record End(Coordinate at, LineString stroke) {}

    private EndJoiner() {}

    /** Copies of the strokes, joined, with their user data. A stroke that is drawn twice is listed twice. */
    static List<LineString> join(List<LineString> strokes, double diagonal) {
        List<LineString> all = withRepeatsAsOne(snapped(strokes, ROUNDING * diagonal));
        Set<LineString> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<LineString> unique = all.stream().filter(seen::add).toList();
        Map<Coordinate, Integer> degrees = new HashMap<>();
        List<End> ends = ends(unique);
        ends.forEach(end -> degrees.merge(end.at(), 1, Integer::sum));
        List<End> loose = ends.stream()
                .filter(end -> degrees.getOrDefault(end.at(), 0) == 1)
                .toList();
        for (double pass : PASSES) {
            loose = pair(loose, pass * diagonal);
        }
        unique.forEach(LineString::geometryChanged);
        return all;
    }

    private static List<LineString> snapped(List<LineString> strokes, double tolerance) {
        List<LineString> copies =
                strokes.stream().map(stroke -> (LineString) stroke.copy()).toList();
        List<End> ends = ends(copies);
        Collections.shuffle(ends, new Random(0)); // In drawing order, the tree would grow into a list.
        KdTree nodes = new KdTree(tolerance);
        ends.forEach(end -> end.at().setCoordinate(nodes.insert(end.at().copy()).getCoordinate()));
        return copies;
    }

    private static List<LineString> withRepeatsAsOne(List<LineString> strokes) {
        Map<List<Coordinate>, LineString> first = new HashMap<>();
        return strokes.stream()
                .filter(stroke -> stroke.getLength() > 0)
                .map(stroke -> first.computeIfAbsent(List.of(stroke.norm().getCoordinates()), key -> stroke))
                .toList();
    }

    private static List<End> ends(List<LineString> strokes) {
        List<End> ends = new ArrayList<>();
        for (LineString stroke : strokes) {
            ends.add(new End(stroke.getCoordinateN(0), stroke));
            ends.add(new End(stroke.getCoordinateN(stroke.getNumPoints() - 1), stroke));
        }
        return ends;
    }

    /** Joins each end to its nearest within the gap, and returns those still loose. */
    private static List<End> pair(List<End> loose, double gap) {
        STRtree tree = new STRtree();
        for (int i = 0; i < loose.size(); i++) {
            tree.insert(new Envelope(loose.get(i).at()), i);
        }
        Set<Integer> joined = new HashSet<>();
        List<End> left = new ArrayList<>();
        for (int i = 0; i < loose.size(); i++) {
            if (!joined.add(i)) {
                continue;
            }
            End end = loose.get(i);
            Envelope reach = new Envelope(end.at());
            reach.expandBy(gap);
            int nearest = -1;
            double least = gap;
            for (Object found : tree.query(reach)) {
                End other = loose.get((Integer) found);
                double distance = end.at().distance(other.at());
                if (distance <= least && !joined.contains(found) && !collapses(end, other, distance)) {
                    nearest = (Integer) found;
                    least = distance;
                }
            }
            if (nearest < 0) {
                left.add(end);
            } else {
                joined.add(nearest);
                loose.get(nearest).at().setCoordinate(end.at());
            }
        }
        return left;
    }

    /** Whether joining the ends would shrink a short stroke to a loop. */
    private static boolean collapses(End end, End other, double distance) {
        return end.stroke().equalsExact(other.stroke()) && end.stroke().getLength() < 10 * distance;
    }
}
