package dev.shapeline.input.svg;

import dev.shapeline.input.drawing.Drawing;
import dev.shapeline.input.source.Curves;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.PointBuffer;
import dev.shapeline.input.svg.SvgStyles.Style;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Area;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LineString;

/**
 * Takes the outlines of an SVG file in the order that they are painted. Outlines that keep apart are read as drawn, one
 * inside another being a hole. Filled ones that meet are painted together, with white as an eraser.
 */
final class SvgCanvas {
    /** How far a chord may stray from its curve, as a share of the element's diagonal. */
    private static final double FLATNESS = 3e-5;

    /** Painting takes quadratic time. */
    private static final int MOST_PAINTED = 500;

    private record Fill(List<LineString> rings, Style style, int line) {}

    private final InputFile source;
    private final Drawing drawing;
    private final List<Fill> fills = new ArrayList<>();

    SvgCanvas(InputFile source, Drawing drawing) {
        this.source = source;
        this.drawing = drawing;
    }

    /** {@code aside}: whether it is read only when the file has nothing else. */
    void add(Shape outline, Style style, boolean aside, int line) {
        List<LineString> rings = new ArrayList<>();
        for (LineString stroke : flatten(outline, style.filled(), line)) {
            if (style.filled() && stroke.isClosed() && stroke.getLength() > 0 && !aside) {
                rings.add(stroke);
            } else {
                drawing.add(stroke, aside);
            }
        }
        if (!rings.isEmpty()) {
            fills.add(new Fill(rings, style, line));
        }
    }

    void finish() {
        List<LineString> rings =
                fills.stream().flatMap(fill -> fill.rings().stream()).toList();
        boolean apart = rings.size() < 2
                || Jts.FACTORY
                        .createMultiLineString(GeometryFactory.toLineStringArray(rings))
                        .isSimple();
        (apart ? rings : painted()).forEach(ring -> drawing.add(ring, false));
    }

    private List<LineString> painted() {
        if (fills.size() > MOST_PAINTED) {
            throw source.error("more than " + MOST_PAINTED + " filled shapes, some overlapping: unite them first");
        }
        boolean allWhite = fills.stream().allMatch(fill -> fill.style().erases());
        Area ink = new Area();
        for (Fill fill : fills) {
            Path2D path = new Path2D.Double(fill.style().evenOdd() ? Path2D.WIND_EVEN_ODD : Path2D.WIND_NON_ZERO);
            for (LineString ring : fill.rings()) {
                path.moveTo(ring.getCoordinateN(0).x, ring.getCoordinateN(0).y);
                for (Coordinate point : ring.getCoordinates()) {
                    path.lineTo(point.x, point.y);
                }
            }
            if (fill.style().erases() && !allWhite) {
                ink.subtract(new Area(path));
            } else {
                ink.add(new Area(path));
            }
        }
        return flatten(ink, true, fills.get(0).line());
    }

    /** The subpaths. Filling closes those that enclose something. */
    private List<LineString> flatten(Shape outline, boolean filled, int line) {
        Rectangle2D box = outline.getBounds2D();
        double diagonal = Math.hypot(box.getWidth(), box.getHeight());
        if (!Double.isFinite(diagonal)) {
            throw source.error(line, "a coordinate is too large or not a number");
        }
        List<LineString> strokes = new ArrayList<>();
        PointBuffer points = new PointBuffer();
        double[] at = new double[6];
        double[] start = new double[2];
        for (PathIterator path = outline.getPathIterator(null, FLATNESS * diagonal);
                !path.isDone() && points.size() <= Curves.MOST_POINTS;
                path.next()) {
            int type = path.currentSegment(at);
            if (type != PathIterator.SEG_LINETO) {
                end(points, type == PathIterator.SEG_CLOSE || (filled && points.size() > 2), line, strokes);
            }
            if (type == PathIterator.SEG_MOVETO) {
                System.arraycopy(at, 0, start, 0, 2);
            }
            double[] next = type == PathIterator.SEG_CLOSE ? start : at;
            points.add(next[0], next[1]);
        }
        end(points, filled && points.size() > 2, line, strokes);
        return strokes;
    }

    private void end(PointBuffer points, boolean closed, int line, List<LineString> strokes) {
        LineString stroke = drawing.stroke(points.take(), closed, new AffineTransform(), line);
        if (stroke != null) {
            strokes.add(stroke);
        }
    }
}
