package dev.shapeline.input.svg;

import dev.shapeline.input.drawing.Drawing;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.svg.SvgPainter.Fill;
import dev.shapeline.input.svg.SvgStyles.Style;
import java.awt.geom.AffineTransform;
import java.awt.geom.NoninvertibleTransformException;
import java.awt.geom.Point2D;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.prep.PreparedGeometry;
import org.locationtech.jts.geom.prep.PreparedGeometryFactory;
import org.locationtech.jts.geom.util.LinearComponentExtracter;
import org.locationtech.jts.operation.overlayng.OverlayNG;
import org.locationtech.jts.operation.overlayng.OverlayNGRobust;

/** The area that a clip path or a mask lets through, and what it leaves of a figure. */
final class SvgClip {
    private final InputFile source;
    private final Geometry window;
    private final PreparedGeometry exact;

    /** A little wider, since programs clip a line to its own outline, or to a page that it just fits. */
    private final PreparedGeometry generous;

    /** {@code content}: the figures of the clip path or mask. Those with a style that {@code shows} open it. */
    SvgClip(InputFile source, List<SvgFigure> content, Predicate<Style> shows) {
        this.source = source;
        this.window = area(content, shows);
        this.exact = PreparedGeometryFactory.prepare(window);
        this.generous = PreparedGeometryFactory.prepare(
                window.buffer(Drawing.GAP * window.getEnvelopeInternal().getDiameter()));
    }

    /** {@code page}: what a figure must still cover to be a backdrop. */
    SvgFigure apply(SvgFigure figure, Envelope page) {
        Geometry box = Jts.FACTORY.buildGeometry(figure.subpaths()).getEnvelope();
        if (exact.covers(box)) {
            return figure;
        }
        Geometry area = area(List.of(figure), style -> true);
        List<LineString> left = new ArrayList<>();
        if (!area.isEmpty()) {
            if (exact.covers(area)) {
                return figure;
            }
            // With holes wound against their outlines, either fill rule paints the same.
            Jts.polygons(common(area)).forEach(piece -> left.addAll(lines(piece.norm())));
        }
        for (LineString line : figure.subpaths()) {
            if (figure.fills(line) || !generous.intersects(line)) {
                continue;
            }
            if (generous.covers(line)) {
                left.add(line);
            } else if (line.isClosed()
                    && figure.style().stroked()
                    && !figure.style().dashed()) {
                throw source.error(
                        figure.element().line(),
                        "a clip path or mask hides some of this outline, which a cutter would still follow:"
                                + " release the clip, or trim the outline");
            } else {
                left.addAll(lines(common(line)));
            }
        }
        boolean covers = figure.coversPage() && exact.covers(Jts.FACTORY.toGeometry(page));
        return new SvgFigure(figure.element(), left, figure.style(), figure.layer(), figure.outlined(), covers);
    }

    /** From the unit square to the box round the figures, in the coordinates that {@code place} starts from. */
    static AffineTransform boxOf(List<SvgFigure> drawn, AffineTransform place) {
        Envelope box = new Envelope();
        try {
            for (SvgFigure figure : drawn) {
                for (Coordinate at :
                        Jts.FACTORY.buildGeometry(figure.subpaths()).getCoordinates()) {
                    Point2D own = place.inverseTransform(new Point2D.Double(at.x, at.y), null);
                    box.expandToInclude(own.getX(), own.getY());
                }
            }
        } catch (NoninvertibleTransformException flat) {
            box.setToNull();
        }
        return new AffineTransform(box.getWidth(), 0, 0, box.getHeight(), box.getMinX(), box.getMinY());
    }

    private Geometry common(Geometry geometry) {
        return OverlayNGRobust.overlay(geometry, window, OverlayNG.INTERSECTION);
    }

    private Geometry area(List<SvgFigure> figures, Predicate<Style> wanted) {
        List<Fill> fills = new ArrayList<>();
        for (SvgFigure figure : figures) {
            int element = fills.size();
            figure.subpaths().stream()
                    .filter(figure::fills)
                    .forEach(ring -> fills.add(new Fill(ring, element, figure.style(), "", false)));
        }
        return SvgPainter.area(source, fills, wanted);
    }

    private static List<LineString> lines(Geometry geometry) {
        List<?> lines = LinearComponentExtracter.getLines(geometry, true);
        return lines.stream()
                .map(LineString.class::cast)
                .filter(line -> !line.isEmpty())
                .toList();
    }
}
