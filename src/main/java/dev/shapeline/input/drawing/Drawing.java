package dev.shapeline.input.drawing;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.Curves;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.Nesting;
import dev.shapeline.input.source.ReadOptions;
import java.awt.geom.AffineTransform;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineString;

/** Collects the strokes of a DXF or SVG file, and turns them into parts. */
public final class Drawing {
    /** The widest gap that is closed, as a share of the drawing's diagonal. */
    public static final double GAP = 1e-3;

    private static final int MOST_ELEMENTS = 500_000;

    /** Pairs of outlines that cross. Each pair costs a comparison, and pairs can grow with the square of the outlines. */
    private static final int MOST_OVERLAPS = 20_000;

    private final InputFile source;
    private final ReadOptions options;
    private final List<LineString> strokes = new ArrayList<>();
    private final List<LineString> asides = new ArrayList<>();
    private final Set<String> layersAside = new TreeSet<>();
    private final Remarks remarks;
    private long points;
    private int elements;

    /** Whether it has dimensions or a title block, and so shows views to a person rather than cuts to a machine. */
    private boolean views;

    public Drawing(InputFile source, ReadOptions options) {
        this.source = source;
        this.options = options;
        this.remarks = new Remarks(source, options.warnings());
    }

    /** Counts an element that was visited, so that blocks which multiply each other are refused early. */
    public void visit(long line) {
        requireWithinLimits(source, line, ++elements, points);
    }

    public static void requireWithinLimits(InputFile source, long line, long elements, long points) {
        if (elements > MOST_ELEMENTS || points > Curves.MOST_POINTS) {
            throw source.error(
                    line,
                    "the drawing expands to more than "
                            + (elements > MOST_ELEMENTS
                                    ? MOST_ELEMENTS + " elements"
                                    : Curves.MOST_POINTS + " points"));
        }
    }

    /** Notes that the drawing has this layer, and tells whether the user asked for it by name. */
    public boolean isChosen(String layer) {
        remarks.hasLayer(layer);
        return options.layers().stream().map(InputFile::composed).anyMatch(InputFile.composed(layer)::equalsIgnoreCase);
    }

    /** A polyline in the drawing's coordinates, or null for fewer than two points. */
    @Nullable
    public LineString stroke(Ring path, boolean closed, AffineTransform place, long line) {
        points += path.size();
        requireWithinLimits(source, line, elements, points);
        if (path.size() < 2) {
            return null;
        }
        double[] xy = path.toArray();
        place.transform(xy, 0, xy, 0, path.size());
        Coordinate[] vertices = new Coordinate[path.size() + (closed ? 1 : 0)];
        for (int i = 0; i < vertices.length; i++) {
            int at = 2 * (i % path.size());
            if (!(Math.abs(xy[at]) <= Limits.COORDINATE && Math.abs(xy[at + 1]) <= Limits.COORDINATE)) {
                throw source.error(line, "a coordinate is too large or not a number");
            }
            vertices[i] = new Coordinate(xy[at] + 0.0, xy[at + 1] + 0.0); // The sum turns -0 into 0.
        }
        return Jts.FACTORY.createLineString(vertices);
    }

    /** {@code aside}: whether it looks like annotation, which is read only from a drawing that has nothing else. */
    public void add(@Nullable LineString stroke, Pen pen, boolean aside) {
        if (stroke != null) {
            stroke.setUserData(pen);
            (aside ? asides : strokes).add(stroke);
        }
    }

    public void hasDimension() {
        views = true;
    }

    /** Notes a layer whose lines were set aside for its name. */
    public void setAside(String layer) {
        layersAside.add(layer);
    }

    /** {@code page}: what a viewer shows of the drawing, where the file says so. */
    public List<Shape> shapes(@Nullable Double mmPerUnit, @Nullable Envelope page) {
        List<LineString> drawn = strokes.isEmpty() ? asides : strokes;
        if (drawn.isEmpty()) {
            throw source.error(
                    options.layers().isEmpty()
                            ? "the drawing has no visible lines or curves"
                            : "nothing is drawn on the layer " + String.join(" or ", options.layers())
                                    + remarks.layerList());
        }
        if (!strokes.isEmpty() && !layersAside.isEmpty()) {
            warn("left out as annotation or engraving the layer(s) " + String.join(", ", layersAside)
                    + "; --layer chooses what is read");
        }
        List<Nesting.Part> parts =
                parts(withoutFrame(drawn, Objects.requireNonNullElse(mmPerUnit, 1.0), 2), mmPerUnit, page);
        remarks.tellGuesses();
        return Nesting.shapes(source, parts).stream()
                .map(shape -> shape.withMmPerUnit(mmPerUnit))
                .toList();
    }

    private List<Nesting.Part> parts(List<LineString> drawn, @Nullable Double mmPerUnit, @Nullable Envelope page) {
        boolean chosen = !options.layers().isEmpty();
        double reach = GAP * Loops.box(drawn).getDiameter();
        Loops loops = new Loops(source, drawn);
        if (page != null && !chosen) {
            Strays.dropOffPage(loops, page, remarks);
        }
        Strays.dropOriginMarker(loops, reach, remarks);
        List<Ring> shared = SharedCuts.close(source, loops, reach);
        LooseLines loose = new LooseLines(loops, remarks, reach);
        loose.dropArrowheads();
        loose.requireNoGap();
        Nesting nesting = new Nesting(loops.rings(), MOST_OVERLAPS);
        Point overlap = nesting.overlap();
        if (overlap != null) {
            throw remarks.overlap(overlap);
        }
        TwinLines twins = new TwinLines(loops, remarks, mmPerUnit);
        if (twins.merge(nesting)) {
            nesting = new Nesting(loops.rings(), MOST_OVERLAPS);
        }
        List<Nesting.Part> parts = new Parts(loops, shared, twins, remarks, chosen).of(nesting);
        loose.leaveOut(parts);
        Dividers.requireWhole(source, parts, loops, remarks, reach, chosen || views);
        for (LineString line : loops.dividers()) {
            remarks.guess(
                    "lines divide an outline at %s, and only its boundary is read;"
                            + " if they are a cut shared by two parts, draw each part as a closed polyline",
                    Jts.point(line.getCentroid().getCoordinate()));
        }
        for (Ring ring : loops.butted()) {
            remarks.guess(
                    "the outline at %s stands edge to edge with another, and is read apart from it;"
                            + " if the line between them is a bend, put it on a layer called BEND",
                    ring.point(0));
        }
        return parts;
    }

    /** A plate can be as large as a sheet, so a frame must also have a title block, or hold a part with holes. */
    private List<LineString> withoutFrame(List<LineString> drawn, double mmPerUnit, int frames) {
        SheetFrame frame = frames == 0 ? null : SheetFrame.find(drawn, mmPerUnit);
        if (frame == null) {
            return drawn;
        }
        List<LineString> inside = withoutFrame(frame.inside(), mmPerUnit, frames - 1);
        if (inside.size() < frame.inside().size()) {
            return inside;
        }
        if (frame.titleBlock()
                || Parts.haveHoles(new Nesting(new Loops(source, inside).rings(), MOST_OVERLAPS).outermost())) {
            warn("the rectangle around the drawing is taken for the sheet's frame, and left out");
            views |= frame.titleBlock();
            return inside;
        }
        if (frames == 2 && !((Pen) frame.side().getUserData()).namesStock()) {
            warn(
                    "the rectangle around the drawing is as large as a sheet, and is read as a part; if it is a frame, put it on a layer called BORDER");
        }
        return drawn;
    }

    /** Tells the user of a guess. */
    public void warn(String warning) {
        remarks.warn(warning);
    }
}
