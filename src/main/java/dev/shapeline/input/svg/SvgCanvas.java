package dev.shapeline.input.svg;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.drawing.Drawing;
import dev.shapeline.input.drawing.Parts;
import dev.shapeline.input.drawing.Pen;
import dev.shapeline.input.source.Curves;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.Nesting;
import dev.shapeline.input.source.PointBuffer;
import dev.shapeline.input.svg.SvgPainter.Fill;
import dev.shapeline.input.svg.SvgStyles.Style;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineString;

/** Takes the outlines of an SVG file in the order that they are painted, and tells the backdrop from the parts. */
final class SvgCanvas {
    /** How far a chord may stray from its curve, as a share of the element's diagonal. */
    private static final double FLATNESS = 3e-5;

    /** A shape covers the page when it leaves less than this share of the shorter side free. */
    private static final double MARGIN = 0.01;

    private final InputFile source;
    private final Drawing drawing;
    private final Rectangle2D page;
    private final List<Fill> fills = new ArrayList<>();
    private final List<LineString> lines = new ArrayList<>();
    private int elements;
    private String paper = "white";
    /** The first shape, if it is one plain area over the whole page. */
    private @Nullable Fill ground;

    SvgCanvas(InputFile source, Drawing drawing, Rectangle2D page) {
        this.source = source;
        this.drawing = drawing;
        this.page = page;
    }

    SvgFigure figure(SvgElement element, Shape outline, Style style, String layer) {
        int open = 0;
        double[] at = new double[6];
        for (PathIterator path = outline.getPathIterator(null); !path.isDone(); path.next()) {
            int type = path.currentSegment(at);
            open += type == PathIterator.SEG_MOVETO ? 1 : type == PathIterator.SEG_CLOSE ? -1 : 0;
        }
        List<LineString> subpaths = flatten(outline, style.filled(), element.line());
        boolean outlined = style.stroked() && !style.colour("stroke").equals(style.colour("fill")) && open <= 0;
        return new SvgFigure(element, subpaths, style, layer, outlined, coversPage(outline));
    }

    /** {@code marking}: whether its layer is named as engraving. */
    void add(SvgFigure figure, boolean marking) {
        List<LineString> subpaths = figure.subpaths();
        Style style = figure.style();
        String layer = figure.layer();
        boolean covers = figure.coversPage();
        boolean backdrop = covers
                && (style.paintsOnly(paper) || figure.element().get("width").equals("100%"));
        if (backdrop && style.filled() && fills.isEmpty()) {
            paper = style.colour("fill");
        }
        boolean unpainted = !style.filled() && !style.stroked();
        boolean aside = marking || backdrop || unpainted || style.dashed();
        elements++;
        for (LineString subpath : subpaths) {
            if (!aside && figure.fills(subpath)) {
                fills.add(new Fill(subpath, elements, style, layer, figure.outlined()));
                if (covers && fills.size() == 1 && subpaths.size() == 1 && !style.stroked()) {
                    ground = fills.get(0);
                }
            } else {
                drawing.add(subpath, new Pen(layer, style.colour("stroke"), Pen.Kind.LINE, ""), aside);
                if (!aside) {
                    lines.add(subpath);
                }
            }
        }
    }

    /** {@code chosen}: whether the user named the layers, so that nothing on them is a backdrop. */
    void finish(boolean chosen) {
        if (ground != null && !chosen && fills.size() + lines.size() > 1) {
            if (isBackdrop(ground.style().colour("fill"))) {
                drawing.warn(
                        "left out the shape that fills the page as a backdrop; if it is a part, give the page a margin");
                paper = fills.remove(0).style().colour("fill");
            } else {
                drawing.warn(
                        "the shape that fills the page may be a plate or a backdrop; if it is a backdrop, delete it");
            }
        }
        SvgPainter.paint(source, fills, paper, drawing);
    }

    /** A plate can fill its page too. It then has round holes, or is black with white cut-outs, or all of one colour. */
    private boolean isBackdrop(String colour) {
        List<Fill> others = fills.subList(1, fills.size());
        List<Ring> rings = Stream.concat(
                        others.stream().map(Fill::ring), lines.stream().filter(LineString::isClosed))
                .map(line -> Jts.ring(line.getCoordinates()))
                .toList();
        Nesting nesting = new Nesting(rings);
        List<Nesting.Part> figures = nesting.parts();
        long holed =
                figures.stream().filter(figure -> !figure.holes().isEmpty()).count();
        long round = figures.stream()
                .filter(figure -> figure.holes().isEmpty() && Parts.isRound(figure.outline()))
                .count();
        boolean drilled = nesting.overlap() == null && round >= Math.max(1, holed);
        boolean outlined = lines.size() > 2 || lines.stream().anyMatch(LineString::isClosed);
        boolean inked = colour.equals("black")
                && figures.stream().allMatch(figure -> figure.holes().isEmpty());
        boolean cutOut = others.stream()
                .map(Fill::style)
                .allMatch(style -> style.paintsOnly(colour) || (inked && style.paintsOnly("white")));
        return !drilled && (outlined || !cutOut);
    }

    private boolean coversPage(Shape outline) {
        Envelope inner = innerPage();
        return outline.contains(inner.getMinX(), inner.getMinY(), inner.getWidth(), inner.getHeight());
    }

    /** What a shape must cover to be over the whole page. */
    Envelope innerPage() {
        Envelope inner = new Envelope(page.getMinX(), page.getMaxX(), page.getMinY(), page.getMaxY());
        inner.expandBy(-MARGIN * inner.minExtent());
        return inner;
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
