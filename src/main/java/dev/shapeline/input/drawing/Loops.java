package dev.shapeline.input.drawing;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.source.Jts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.operation.linemerge.LineMerger;
import org.locationtech.jts.operation.polygonize.Polygonizer;

/**
 * Chains strokes, given in any order and direction, into closed rings. Strokes meet only at their ends, so a centre line
 * may cross an outline. Where lines branch, the boundary around all the faces that they enclose is the ring.
 */
final class Loops {
    private final List<Ring> rings = new ArrayList<>();
    private final List<LineString> open = new ArrayList<>();
    private @Nullable Coordinate innerEdge;

    Loops(List<LineString> strokes) {
        List<LineString> pieces = new ArrayList<>();
        for (LineString stroke : strokes) {
            if (stroke.isClosed()) {
                rings.add(Jts.ring(stroke.getCoordinates()));
            } else {
                pieces.add(stroke);
            }
        }
        List<LineString> rest = takeRings(EndJoiner.join(pieces, box(strokes).getDiameter()));
        Polygonizer faces = new Polygonizer();
        faces.add(rest);
        open.addAll(takeRings(outerEdges(faces.getPolygons())));
        open.addAll(merged(faces.getDangles()));
        open.addAll(merged(faces.getCutEdges()));
        for (Object crossed : faces.getInvalidRingLines()) {
            rings.add(Jts.ring(((LineString) crossed).getCoordinates()));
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

    /** The chains that do not close. */
    List<LineString> open() {
        return open;
    }

    /** A place on a line that divides a ring and was left out, if there is one. */
    @Nullable
    Coordinate innerEdge() {
        return innerEdge;
    }

    /** Keeps the chains that close, and returns the others. */
    private List<LineString> takeRings(List<LineString> pieces) {
        List<LineString> rest = new ArrayList<>();
        for (LineString chain : merged(pieces)) {
            if (chain.isClosed()) {
                rings.add(Jts.ring(chain.getCoordinates()));
            } else {
                rest.add(chain);
            }
        }
        return rest;
    }

    /** The edges that belong to one face only. */
    private List<LineString> outerEdges(Collection<?> faces) {
        Set<LineSegment> once = new LinkedHashSet<>();
        for (Object face : faces) {
            Coordinate[] shell = ((Polygon) face).getExteriorRing().getCoordinates();
            for (int i = 1; i < shell.length; i++) {
                LineSegment edge = new LineSegment(shell[i - 1], shell[i]);
                edge.normalize();
                if (!once.add(edge)) {
                    once.remove(edge);
                    innerEdge = edge.midPoint();
                }
            }
        }
        return once.stream().map(edge -> edge.toGeometry(Jts.FACTORY)).toList();
    }

    private static List<LineString> merged(Collection<?> pieces) {
        LineMerger merger = new LineMerger();
        merger.add(new LinkedHashSet<>(pieces)); // A polygonizer lists a dangle once for each loose end.
        Collection<?> chains = merger.getMergedLineStrings();
        return chains.stream().map(LineString.class::cast).toList();
    }
}
