package dev.shapeline.input.drawing;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.linemerge.LineMergeEdge;
import org.locationtech.jts.operation.linemerge.LineMergeGraph;
import org.locationtech.jts.operation.linemerge.LineMerger;
import org.locationtech.jts.operation.polygonize.Polygonizer;
import org.locationtech.jts.planargraph.Subgraph;
import org.locationtech.jts.planargraph.algorithm.ConnectedSubgraphFinder;

/**
 * Chains strokes, given in any order and direction, into closed rings. Strokes meet only at their ends, so a centre line
 * may cross an outline. Where lines branch, the boundary around all the faces that they enclose is the ring,
 * unless each face is drawn with all of its own sides.
 */
final class Loops {
    private final List<Ring> rings = new ArrayList<>();
    private final List<LineString> open = new ArrayList<>();
    private final IdentityHashMap<Ring, Pen> pens = new IdentityHashMap<>();
    private final Map<Coordinate, Pen> pensAtEnds = new HashMap<>();
    private final List<LineString> dividers = new ArrayList<>();
    private final List<Ring> butted = new ArrayList<>();

    /** Each stroke has its {@link Pen} as its user data. */
    Loops(InputFile source, List<LineString> strokes) {
        List<LineString> pieces = new ArrayList<>();
        for (LineString stroke : strokes) {
            if (stroke.isClosed()) {
                add(Jts.ring(stroke.getCoordinates()), (Pen) stroke.getUserData());
            } else {
                pieces.add(stroke);
            }
        }
        List<LineString> joined = EndJoiner.join(pieces, box(strokes).getDiameter());
        for (LineString piece : joined) {
            pensAtEnds.putIfAbsent(piece.getCoordinateN(0), (Pen) piece.getUserData());
            pensAtEnds.putIfAbsent(piece.getEndPoint().getCoordinate(), (Pen) piece.getUserData());
        }
        List<LineString> rest = takeRings(takeButted(source, joined));
        Polygonizer faces = new Polygonizer();
        faces.add(rest);
        open.addAll(takeRings(outerEdges(faces.getPolygons(), joined)));
        open.addAll(merged(faces.getDangles()));
        open.addAll(merged(faces.getCutEdges()));
        for (Object crossed : faces.getInvalidRingLines()) {
            add(Jts.ring(((LineString) crossed).getCoordinates()), pen((LineString) crossed));
        }
        rings.removeIf(ring -> ring.signedArea() == 0 && ring.size() < 4);
    }

    static Envelope box(List<LineString> strokes) {
        Envelope box = new Envelope();
        strokes.forEach(stroke -> box.expandToInclude(stroke.getEnvelopeInternal()));
        return box;
    }

    List<Ring> rings() {
        return rings;
    }

    void add(Ring ring, Pen pen) {
        rings.add(ring);
        pens.put(ring, pen);
    }

    Pen pen(Ring ring) {
        return requireNonNull(pens.get(ring));
    }

    /** That of one of the chain's strokes. */
    Pen pen(LineString chain) {
        if (chain.getUserData() instanceof Pen own) {
            return own;
        }
        return Arrays.stream(chain.getCoordinates())
                .map(pensAtEnds::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }

    /** The chains that do not close. */
    List<LineString> open() {
        return open;
    }

    /** The strokes that are joined to a ring and divide it, and were left out. */
    List<LineString> dividers() {
        return dividers;
    }

    /** The rings that were chained from lines, and stand edge to edge. */
    List<Ring> butted() {
        return butted;
    }

    /** Keeps the outlines that stand edge to edge, so that the lines between them are drawn twice. Returns the rest. */
    private List<LineString> takeButted(InputFile source, List<LineString> pieces) {
        LineMergeGraph graph = new LineMergeGraph();
        pieces.forEach(graph::addEdge);
        Set<LineString> taken = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Object found : new ConnectedSubgraphFinder(graph).getConnectedSubgraphs()) {
            List<LineString> lines = new ArrayList<>();
            boolean branches = false;
            for (Iterator<?> edges = ((Subgraph) found).edgeIterator(); edges.hasNext(); ) {
                LineMergeEdge edge = (LineMergeEdge) edges.next();
                lines.add(edge.getLine());
                branches |= edge.getDirEdge(0).getFromNode().getDegree() > 2
                        || edge.getDirEdge(1).getFromNode().getDegree() > 2;
            }
            if (!branches) {
                continue;
            }
            // A leader or a dimension may start on a corner.
            Polygonizer graphOfLines = new Polygonizer();
            graphOfLines.setCheckRingsValid(false);
            graphOfLines.add(new LinkedHashSet<>(lines));
            Collection<?> dangles = graphOfLines.getDangles();
            lines.removeAll(new HashSet<>(dangles));
            // By the rule of JTS, the boundary of lines is where an odd number of them end.
            if (!lines.isEmpty()
                    && Jts.FACTORY.buildGeometry(lines).getBoundary().isEmpty()) {
                Arrangement arrangement = new Arrangement(source, lines);
                List<Polygon> tiles = arrangement.tiles();
                if (tiles.isEmpty() || Dividers.areFolded(tiles) || repeatsHaveOwnPen(lines)) {
                    continue;
                }
                taken.addAll(lines);
                for (Polygon tile : tiles) {
                    for (Ring ring : Jts.rings(tile)) {
                        butted.add(ring);
                        add(ring, (Pen)
                                lines.get(arrangement.linesOf(ring).first()).getUserData());
                    }
                }
            }
        }
        return pieces.stream().filter(piece -> !taken.contains(piece)).toList();
    }

    /** As bend lines do that are listed once for each flange. */
    private static boolean repeatsHaveOwnPen(List<LineString> lines) {
        Set<LineString> seen = new HashSet<>();
        Set<LineString> repeats = lines.stream().filter(line -> !seen.add(line)).collect(Collectors.toSet());
        Set<Object> own = repeats.stream().map(LineString::getUserData).collect(Collectors.toSet());
        return !own.isEmpty()
                && lines.stream().allMatch(line -> repeats.contains(line) || !own.contains(line.getUserData()));
    }

    /** Keeps the chains that close, and returns the others. */
    private List<LineString> takeRings(List<LineString> pieces) {
        List<LineString> rest = new ArrayList<>();
        for (LineString chain : merged(pieces)) {
            if (chain.isClosed()) {
                add(Jts.ring(chain.getCoordinates()), pen(chain));
            } else {
                rest.add(chain);
            }
        }
        return rest;
    }

    /** The edges that belong to one face only. The strokes between two faces are dividers, and give no ring its pen. */
    private List<LineString> outerEdges(Collection<?> faces, List<LineString> strokes) {
        Set<LineSegment> once = new LinkedHashSet<>();
        Set<LineSegment> twice = new HashSet<>();
        for (Object face : faces) {
            Arrangement.segments(((Polygon) face).getExteriorRing())
                    .filter(edge -> !once.add(edge))
                    .forEach(twice::add);
        }
        once.removeAll(twice);
        for (LineString stroke : twice.isEmpty() ? List.<LineString>of() : strokes) {
            if (Arrangement.segments(stroke).anyMatch(twice::contains)) {
                dividers.add(stroke);
            } else if (Arrangement.segments(stroke).anyMatch(once::contains)) {
                pensAtEnds.put(stroke.getCoordinateN(0), (Pen) stroke.getUserData());
                pensAtEnds.put(stroke.getEndPoint().getCoordinate(), (Pen) stroke.getUserData());
            }
        }
        return once.stream().map(edge -> edge.toGeometry(Jts.FACTORY)).toList();
    }

    private static List<LineString> merged(Collection<?> pieces) {
        LineMerger merger = new LineMerger();
        merger.add(new LinkedHashSet<>(pieces)); // Strokes repeat, and a polygonizer lists a dangle once for each end.
        Collection<?> chains = merger.getMergedLineStrings();
        return chains.stream().map(LineString.class::cast).toList();
    }
}
