package dev.shapeline.input.drawing;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.locationtech.jts.algorithm.PointLocation;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateList;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.index.strtree.STRtree;
import org.locationtech.jts.operation.distance.IndexedFacetDistance;

/**
 * Closes the outlines that borrow a side from a neighbour, as parts do that are nested for common-line cutting, and as a
 * keyway does that is drawn on a whole circle.
 */
final class SharedCuts {
    /** The open chains, then the rings. */
    private final List<LineString> lines = new ArrayList<>();

    private final Map<Integer, IndexedFacetDistance> distances = new HashMap<>();
    private final STRtree tree = new STRtree();
    private final int chains;
    private final double reach;

    private SharedCuts(Loops loops, double reach) {
        this.chains = loops.open().size();
        this.reach = reach;
        lines.addAll(loops.open());
        loops.rings().forEach(ring -> lines.add(Jts.line(ring)));
        for (int i = 0; i < lines.size(); i++) {
            tree.insert(lines.get(i).getEnvelopeInternal(), i);
        }
    }

    /**
     * Turns the open chains that enclose something together with other lines into rings, and returns those.
     *
     * @param reach how far an end may be from the line that it stands on
     */
    static List<Ring> close(InputFile source, Loops loops, double reach) {
        SharedCuts cuts = new SharedCuts(loops, reach);
        if (IntStream.range(0, cuts.chains)
                .allMatch(i ->
                        LooseLines.isStraight(cuts.lines.get(i)) || cuts.ends(i).contains(List.<Integer>of()))) {
            return List.of();
        }
        Map<Integer, LineString> held = cuts.heldLines();
        List<Integer> indices = List.copyOf(held.keySet());
        Arrangement arrangement = new Arrangement(source, List.copyOf(held.values()));
        List<Ring> closed = new ArrayList<>();
        Set<LineString> used = new HashSet<>();
        for (Polygon face : arrangement.faces()) {
            Ring ring = Jts.ring(face.getExteriorRing().getCoordinates());
            List<Integer> sides =
                    arrangement.linesOf(ring).stream().map(indices::get).toList();
            if (cuts.isOutline(face, sides)) {
                loops.add(ring, loops.pen(cuts.lines.get(Collections.min(sides))));
                closed.add(ring);
                sides.forEach(side -> used.add(cuts.lines.get(side)));
            }
        }
        loops.open().removeIf(used::contains);
        return closed;
    }

    /** Not a sliver, a piece of a part that lines divide, or the space between two straight lines from view to view. */
    private boolean isOutline(Polygon face, List<Integer> sides) {
        Coordinate inside = face.getInteriorPoint().getCoordinate();
        return face.getArea() > reach * face.getLength()
                && sides.stream().anyMatch(side -> side < chains && !LooseLines.isStraight(lines.get(side)))
                && sides.stream()
                        .noneMatch(side -> side >= chains
                                && PointLocation.isInRing(
                                        inside, lines.get(side).getCoordinates()));
    }

    /** The chains with no free end, drawn out to the lines that they stand on, and those lines. */
    private Map<Integer, LineString> heldLines() {
        Map<Integer, List<List<Integer>>> supports = new TreeMap<>();
        for (int i = 0; i < chains; i++) {
            supports.put(i, ends(i));
        }
        Predicate<Integer> stands = line -> line >= chains || supports.containsKey(line);
        boolean fell = true;
        while (fell) {
            fell = supports.values()
                    .removeIf(ends -> ends.stream().anyMatch(end -> end.stream().noneMatch(stands)));
        }
        Map<Integer, LineString> held = new TreeMap<>();
        supports.forEach((chain, ends) -> {
            LineString line = lines.get(chain);
            List<Integer> under = ends.stream()
                    .map(end -> end.stream().filter(stands).findFirst().orElseThrow())
                    .toList();
            CoordinateList points = new CoordinateList(line.getCoordinates());
            points.add(0, distance(under.get(0)).nearestPoints(line.getStartPoint())[0], false);
            points.add(distance(under.get(1)).nearestPoints(line.getEndPoint())[0], false);
            held.put(chain, Jts.FACTORY.createLineString(points.toCoordinateArray()));
            ends.forEach(end ->
                    end.stream().filter(other -> other >= chains).forEach(ring -> held.put(ring, lines.get(ring))));
        });
        return held;
    }

    /** For each end of a chain, the other lines within reach. */
    private List<List<Integer>> ends(int chain) {
        return List.of(
                near(chain, lines.get(chain).getStartPoint()),
                near(chain, lines.get(chain).getEndPoint()));
    }

    private List<Integer> near(int chain, Geometry end) {
        Envelope around = new Envelope(end.getEnvelopeInternal());
        around.expandBy(reach);
        List<?> found = tree.query(around);
        return found.stream()
                .map(Integer.class::cast)
                .filter(line -> line != chain && distance(line).isWithinDistance(end, reach))
                .toList();
    }

    private IndexedFacetDistance distance(int line) {
        return distances.computeIfAbsent(line, key -> new IndexedFacetDistance(lines.get(key)));
    }
}
