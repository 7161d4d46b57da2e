package dev.shapeline.input.drawing;

import dev.shapeline.core.geometry.Limits;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.input.source.Curves;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.Nesting;
import dev.shapeline.input.source.ReadOptions;
import java.awt.geom.AffineTransform;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.LineSegment;
import org.locationtech.jts.geom.LineString;

/** Collects the strokes of a DXF or SVG file, and turns them into parts. */
public final class Drawing {
    private static final int MOST_ELEMENTS = 500_000;
    private static final int LAYERS_NAMED = 12;

    private final InputFile source;
    private final ReadOptions options;
    private final List<LineString> strokes = new ArrayList<>();
    private final List<LineString> asides = new ArrayList<>();
    private final Set<String> layers = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private long points;
    private int elements;

    public Drawing(InputFile source, ReadOptions options) {
        this.source = source;
        this.options = options;
    }

    /** Counts an element that was visited, so that blocks which multiply each other are refused early. */
    public void visit(long line) {
        if (++elements > MOST_ELEMENTS) {
            throw source.error(line, "the drawing expands to more than " + MOST_ELEMENTS + " elements");
        }
    }

    /** Notes that the drawing has this layer, and tells whether the user asked for it by name. */
    public boolean isChosen(String layer) {
        layers.add(layer);
        return options.layers().stream().anyMatch(layer::equalsIgnoreCase);
    }

    /** A polyline in the drawing's coordinates, or null for fewer than two points. */
    @Nullable
    public LineString stroke(Ring path, boolean closed, AffineTransform place, long line) {
        points += path.size();
        if (points > Curves.MOST_POINTS) {
            throw source.error(line, "the drawing expands to more than " + Curves.MOST_POINTS + " points");
        }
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
    public void add(@Nullable LineString stroke, boolean aside) {
        if (stroke != null) {
            (aside ? asides : strokes).add(stroke);
        }
    }

    public List<Shape> shapes(@Nullable Double mmPerUnit) {
        List<LineString> drawn = strokes.isEmpty() ? asides : strokes;
        if (drawn.isEmpty()) {
            throw source.error(
                    options.layers().isEmpty()
                            ? "the drawing has no visible lines or curves"
                            : "nothing is drawn on the layer " + String.join(" or ", options.layers()) + layerList());
        }
        Loops loops = new Loops(withoutFrame(drawn, Objects.requireNonNullElse(mmPerUnit, 1.0), 2));
        requireClosed(loops);
        Nesting nesting = new Nesting(loops.rings());
        Point overlap = nesting.overlap();
        if (overlap != null) {
            throw source.error("two outlines overlap near " + position(overlap.x(), overlap.y()) + layerAdvice());
        }
        Point island = nesting.island();
        if (island != null) {
            warn("the outline at " + position(island.x(), island.y()) + " lies in a hole, and is read as another part"
                    + layerAdvice());
        }
        Coordinate inner = loops.innerEdge();
        if (inner != null) {
            warn("lines divide an outline, as at " + position(inner.x, inner.y) + ": only its boundary is read");
        }
        return Nesting.shapes(source, nesting.parts()).stream()
                .map(shape -> shape.withMmPerUnit(mmPerUnit))
                .toList();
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
        List<Nesting.Part> parts = new Nesting(new Loops(inside).rings()).parts();
        if (frame.titleBlock() || parts.stream().anyMatch(part -> !part.holes().isEmpty())) {
            warn("the rectangle around the drawing is taken for the sheet's frame, and left out");
            return inside;
        }
        if (frames == 2) {
            warn("the rectangle around the drawing is as large as a sheet, and is read as a part" + layerAdvice());
        }
        return drawn;
    }

    /** A straight line across a part is a centre or bend line. Any other open chain is an outline with a gap. */
    private void requireClosed(Loops loops) {
        List<Envelope> boxes = loops.rings().stream().map(Jts::box).toList();
        for (LineString chain : loops.open()) {
            LineSegment chord =
                    new LineSegment(chain.getCoordinateN(0), chain.getEndPoint().getCoordinate());
            boolean straight = chain.getLength() <= chord.getLength() * (1 + 1e-6);
            if (!straight || boxes.stream().noneMatch(box -> box.intersects(chord.midPoint()))) {
                throw source.error(gap(chord, loops.open()) + layerAdvice());
            }
        }
        if (loops.rings().isEmpty()) {
            throw source.error("the drawing has no closed outline" + layerAdvice());
        }
        if (!loops.open().isEmpty()) {
            Coordinate first = loops.open().get(0).getCoordinateN(0);
            warn("left out " + loops.open().size() + " loose straight line(s), as at " + position(first.x, first.y));
        }
    }

    /** The shortest way from an end of the chain to any other loose end. */
    private String gap(LineSegment chord, List<LineString> open) {
        List<LineSegment> gaps = new ArrayList<>();
        for (LineString chain : open) {
            for (Coordinate end :
                    List.of(chain.getCoordinateN(0), chain.getEndPoint().getCoordinate())) {
                gaps.add(new LineSegment(chord.p0, end));
                gaps.add(new LineSegment(chord.p1, end));
            }
        }
        LineSegment gap = gaps.stream()
                .filter(way -> way.getLength() > 0)
                .min(Comparator.comparingDouble(LineSegment::getLength))
                .orElse(chord);
        return "an outline is open: a gap of " + Jts.text(gap.getLength()) + " between " + position(gap.p0.x, gap.p0.y)
                + " and " + position(gap.p1.x, gap.p1.y);
    }

    private String position(double x, double y) {
        return "(" + Jts.text(x) + ", " + Jts.text(source.hasYUp() ? -y : y) + ")";
    }

    private String layerAdvice() {
        return layers.size() > 1 ? "; --layer chooses what is read" + layerList() : "";
    }

    private String layerList() {
        List<String> named = layers.stream().limit(LAYERS_NAMED).toList();
        return layers.isEmpty()
                ? ""
                : " (layers: " + String.join(", ", named) + (layers.size() > named.size() ? ", ...)" : ")");
    }

    private void warn(String warning) {
        options.warnings().accept(source.name() + ": " + warning);
    }
}
