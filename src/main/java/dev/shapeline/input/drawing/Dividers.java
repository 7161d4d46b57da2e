package dev.shapeline.input.drawing;

import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.Nesting.Part;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.MinimumDiameter;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.CoordinateList;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.index.strtree.STRtree;

/** Tells the lines that divide an outline apart: the bends of one flat pattern, or cuts that parts share. */
final class Dividers {
    /** The strip of a bend or a chamfer is at least this many times as long as wide, and narrower than the widest face. */
    private static final double STRIP = 4;

    private Dividers() {}

    /** Whether the faces are flanges, with the strip of a bend between any two. */
    static boolean areFolded(List<Polygon> faces) {
        List<Polygon> flanges = withoutStrips(faces);
        return flanges.size() > 1 && flanges.size() < faces.size() && commonSide(flanges) == null;
    }

    /**
     * Refuses a part that falls to pieces if the lines across it are cut, when nothing says that they are not.
     *
     * @param byName whether only its layer's name makes such a line a cut, and not the pen of the outline too
     */
    static void requireWhole(
            InputFile source, List<Part> parts, Loops loops, Remarks remarks, double reach, boolean byName) {
        STRtree tree = new STRtree();
        loops.open().forEach(line -> tree.insert(line.getEnvelopeInternal(), line));
        loops.dividers().forEach(line -> tree.insert(line.getEnvelopeInternal(), line));
        for (Part part : parts) {
            Pen outline = loops.pen(part.outline()).line();
            List<?> near = tree.query(Jts.box(part.outline()));
            List<LineString> cuts = near.stream()
                    .map(LineString.class::cast)
                    .filter(line -> line.getLength() > reach)
                    .filter(line -> loops.pen(line).namesCut() || (!byName && outline.equals(loops.pen(line))))
                    .toList();
            // Lines across a disc are its centre lines, or a slot in a head.
            Coordinate side = cuts.isEmpty() || Parts.isRound(part.outline())
                    ? null
                    : commonSide(withoutStrips(pieces(source, part, cuts, reach)));
            if (side != null) {
                throw remarks.error("the line at " + remarks.position(Jts.point(side))
                        + " divides an outline, and may be a bend or a cut shared by two parts:"
                        + " put a bend on a layer called BEND, or draw each part with all of its sides");
            }
        }
    }

    /** A line that overshoots the outline or runs through a hole is a centre line. */
    private static List<Polygon> pieces(InputFile source, Part part, List<LineString> cuts, double reach) {
        PreparedGeometry area =
                PreparedGeometryFactory.prepare(Jts.polygon(part.outline()).buffer(reach));
        PreparedGeometry holes = PreparedGeometryFactory.prepare(Jts.FACTORY.createMultiLineString(
                part.holes().stream().map(Jts::line).toArray(LineString[]::new)));
        List<LineString> lines = new ArrayList<>(List.of(Jts.line(part.outline())));
        cuts.stream()
                .filter(line -> area.covers(line) && !holes.intersects(line))
                .forEach(line -> lines.add(drawnOut(line, reach)));
        Arrangement arrangement = new Arrangement(source, lines);
        return arrangement.faces().stream()
                .filter(face -> face.getArea() > reach * face.getLength())
                .filter(face -> arrangement.linesOf(Jts.rings(face).get(0)).contains(0))
                .toList();
    }

    /** Longer at both ends, so that it crosses the lines that it nearly stands on. */
    private static LineString drawnOut(LineString line, double reach) {
        CoordinateList points = new CoordinateList(line.getCoordinates(), false);
        for (int end : new int[] {0, points.size() - 1}) {
            LineSegment last = new LineSegment(points.getCoordinate(Math.abs(end - 1)), points.getCoordinate(end));
            points.set(end, last.pointAlong(1 + reach / last.getLength()));
        }
        return Jts.FACTORY.createLineString(points.toCoordinateArray());
    }

    private static List<Polygon> withoutStrips(List<Polygon> faces) {
        double widest = faces.stream().mapToDouble(Dividers::width).max().orElse(0);
        return faces.stream()
                .filter(face -> STRIP * width(face) > Math.min(widest, face.getArea() / width(face)))
                .toList();
    }

    private static double width(Geometry face) {
        return new MinimumDiameter(face).getLength();
    }

    /** A place on a side that two of the faces have, if there is one. */
    private static @Nullable Coordinate commonSide(List<Polygon> faces) {
        Set<LineSegment> seen = new HashSet<>();
        return faces.stream()
                .flatMap(face -> Arrangement.segments(face.getExteriorRing()))
                .filter(side -> !seen.add(side))
                .map(LineSegment::midPoint)
                .findFirst()
                .orElse(null);
    }
}
