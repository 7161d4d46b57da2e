package dev.shapeline.input.dxf;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.drawing.Drawing;
import dev.shapeline.input.drawing.Pen;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.ReadOptions;
import java.awt.geom.AffineTransform;
import java.awt.geom.Point2D;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** Reads the parts drawn in the model space of a DXF file, with y negated so that they look as drawn. */
public final class DxfReader {
    private static final int DEEPEST = 64;
    private static final int FROZEN = 1;
    private static final int EXTERNAL = 4;

    /** Parts whose diagonal in mm lies outside these are more often in the wrong unit than truly of that size. */
    private static final double SMALLEST = 4;

    private static final double LARGEST = 500;

    private static final Pattern BROKEN = Pattern.compile("(?i).*(center|dash|hidden|phantom|dot|divide).*");

    /** What the entities of a block take from the INSERT that places them. */
    private record Context(AffineTransform place, String layer, String lineType, String colour, boolean chosen) {}

    private final DxfDocument document;
    private final Drawing drawing;
    private final boolean byLayer;
    private final boolean counting;
    private final Deque<DxfEntity> openBlocks = new ArrayDeque<>();

    /** Where lines run straight up, seen from above, and the first such line. */
    private final Envelope uprights = new Envelope();

    private @Nullable DxfEntity upright;

    /** {@code counting}: whether it only counts what the blocks expand to, which takes no memory. */
    private DxfReader(InputFile source, DxfDocument document, ReadOptions options, boolean counting) {
        this.document = document;
        this.drawing = new Drawing(source, options);
        this.byLayer = !options.layers().isEmpty();
        this.counting = counting;
    }

    public static List<Shape> read(InputFile source, byte[] file, ReadOptions options) throws IOException {
        DxfDocument document = new DxfDocument(source, file);
        Context model = new Context(AffineTransform.getScaleInstance(1, -1), "0", "CONTINUOUS", "7", false);
        new DxfReader(source, document, options, true).draw(document.entities, model);
        DxfReader reader = new DxfReader(source, document, options, false);
        reader.draw(document.entities, model);
        List<Shape> shapes = reader.seenFromAbove();
        reader.doubtUnit(shapes);
        return shapes;
    }

    /** Upright lines are the edges of a plate when they stand on it. Otherwise the sketch itself is upright. */
    private List<Shape> seenFromAbove() {
        List<Shape> shapes;
        try {
            shapes = drawing.shapes(document.mmPerUnit(), null);
        } catch (InputException e) {
            throw upright == null ? e : DxfCurves.notFlat(upright);
        }
        Envelope plan = new Envelope();
        shapes.forEach(shape -> plan.expandToInclude(Jts.box(shape.outline())));
        plan.expandBy(Drawing.GAP * plan.getDiameter());
        if (upright != null && !plan.covers(uprights)) {
            throw DxfCurves.notFlat(upright);
        }
        return shapes;
    }

    /** Exporters write the unit of their template, whatever the numbers mean. */
    private void doubtUnit(List<Shape> shapes) {
        Double unit = document.mmPerUnit();
        if (unit == null) {
            return;
        }
        Envelope box = shapes.stream()
                .map(shape -> Jts.box(shape.outline()))
                .max(Comparator.comparingDouble(Envelope::getDiameter))
                .orElseThrow();
        double size = unit * box.getDiameter();
        if (size < SMALLEST || (unit > 1 && size > LARGEST) || document.contradictsItsUnit()) {
            drawing.warn("the header gives the unit as " + document.unitName() + ", which makes the part "
                    + Jts.text(unit * box.getWidth()) + " x " + Jts.text(unit * box.getHeight())
                    + " mm; if that is wrong, teach it with --entry-mm-per-unit " + (unit == 1 ? "25.4" : "1"));
        }
    }

    private void draw(List<DxfEntity> entities, Context outer) {
        for (DxfEntity entity : entities) {
            drawing.visit(entity.line);
            if (entity.type.equals("DIMENSION")) {
                drawing.hasDimension();
            }
            boolean insert = entity.type.equals("INSERT");
            boolean onPaper = entity.number(67, 0) != 0;
            if (!(insert || (!counting && DxfCurves.isCurve(entity))) || onPaper || entity.number(60, 0) != 0) {
                continue;
            }
            String layer = entity.text(8, "0").equals("0") ? outer.layer() : entity.text(8, "0");
            boolean chosen = drawing.isChosen(layer) || outer.chosen();
            Context context = new Context(
                    outer.place(), layer, lineType(entity, layer, outer), colour(entity, layer, outer), chosen);
            if (insert && (byLayer || !isHidden(layer, true))) {
                insert(entity, context);
            } else if (!insert && (byLayer ? chosen : !isHidden(layer, false))) {
                curve(entity, context);
            }
        }
    }

    private void curve(DxfEntity entity, Context context) {
        DxfCurves.Curve curve = DxfCurves.of(entity);
        if (curve == null) {
            return;
        }
        boolean annotation = !byLayer && (Pen.namesAnnotation(context.layer()) || Pen.namesMarking(context.layer()));
        if (annotation) {
            drawing.setAside(context.layer());
        }
        boolean aside = annotation || isBroken(context.lineType());
        Pen pen = new Pen(context.layer(), context.colour(), Pen.Kind.LINE, "");
        AffineTransform place = new AffineTransform(context.place());
        place.concatenate(curve.plane());
        drawing.add(drawing.stroke(curve.points(), curve.closed(), place, entity.line), pen, aside);
        Ring feet = aside ? Ring.of() : DxfCurves.uprights(entity);
        for (int i = 0; i < feet.size(); i++) {
            Point2D foot = place.transform(new Point2D.Double(feet.x(i), feet.y(i)), null);
            uprights.expandToInclude(foot.getX(), foot.getY());
            upright = upright == null ? entity : upright;
        }
    }

    private void insert(DxfEntity insert, Context context) {
        String name = insert.text(2, "");
        DxfEntity block = document.blocks.get(name);
        if (block == null || (block.flag(EXTERNAL) && block.children.size() <= 1)) {
            throw insert.error("names the block " + InputFile.quote(name) + ", which is not in this file");
        }
        if (openBlocks.contains(block)) {
            throw insert.error("puts the block " + InputFile.quote(name) + " inside itself");
        }
        if (openBlocks.size() == DEEPEST) {
            throw insert.error("nests blocks more than " + DEEPEST + " deep");
        }
        AffineTransform origin = new AffineTransform(context.place());
        origin.concatenate(DxfCurves.plane(insert));
        origin.translate(insert.number(10, 0), insert.number(20, 0));
        origin.rotate(Math.toRadians(insert.number(50, 0)));
        openBlocks.push(block);
        for (int row = 0; row < Math.max(1, insert.number(71, 1)); row++) {
            for (int column = 0; column < Math.max(1, insert.number(70, 1)); column++) {
                drawing.visit(insert.line);
                AffineTransform place = new AffineTransform(origin);
                place.translate(column * insert.number(44, 0), row * insert.number(45, 0));
                place.scale(insert.number(41, 1), insert.number(42, 1));
                place.translate(-block.number(10, 0), -block.number(20, 0));
                draw(
                        block.children,
                        new Context(place, context.layer(), context.lineType(), context.colour(), context.chosen()));
            }
        }
        openBlocks.pop();
    }

    /** A frozen layer hides a whole INSERT. One that is only off, by a negative colour, hides just its own entities. */
    private boolean isHidden(String name, boolean insert) {
        DxfEntity layer = document.layers.get(name);
        return layer != null && (layer.flag(FROZEN) || (!insert && layer.number(62, 7) < 0));
    }

    private String lineType(DxfEntity entity, String layerName, Context outer) {
        String own = entity.text(6, "BYLAYER");
        if (own.equalsIgnoreCase("BYLAYER")) {
            return Objects.requireNonNullElse(document.layers.get(layerName), entity)
                    .text(6, "CONTINUOUS");
        }
        return own.equalsIgnoreCase("BYBLOCK") ? outer.lineType() : own;
    }

    /** A true colour, or else a number from the palette, in which 0 means the block's and 256 the layer's. */
    private String colour(DxfEntity entity, String layerName, Context outer) {
        String own = entity.text(420, entity.text(62, "256"));
        DxfEntity layer = document.layers.get(layerName);
        if (own.equals("256")) {
            return layer == null ? "7" : layer.text(420, layer.text(62, "7"));
        }
        return own.equals("0") ? outer.colour() : own;
    }

    /** Dashes and dots mark centre lines and hidden edges. */
    private boolean isBroken(String name) {
        DxfEntity lineType = document.lineTypes.get(name);
        return lineType == null ? BROKEN.matcher(name).matches() : lineType.number(73, 0) > 1;
    }
}
