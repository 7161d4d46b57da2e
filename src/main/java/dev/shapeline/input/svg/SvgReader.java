package dev.shapeline.input.svg;

import dev.shapeline.core.geometry.Frame;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.input.drawing.Drawing;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.input.svg.SvgStyles.Style;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the parts that an SVG file shows, in the user units of its root. */
public final class SvgReader {
    /** The size of a viewport that gives none, by CSS. */
    private static final Frame DEFAULT_VIEWPORT = new Frame(300, 150);

    /** What an element takes from its parent. */
    private record Context(AffineTransform place, Style style, Frame viewport, boolean chosen, int depth) {}

    private final InputFile source;
    private final Drawing drawing;
    private final SvgCanvas canvas;
    private final SvgStyles styles;
    private final Map<String, SvgElement> byId = new HashMap<>();
    private final Rectangle2D page;
    private final boolean byLayer;

    private SvgReader(InputFile source, SvgElement root, Rectangle2D page, ReadOptions options) {
        this.source = source;
        this.drawing = new Drawing(source, options);
        this.canvas = new SvgCanvas(source, drawing);
        this.styles = new SvgStyles(root);
        this.page = page;
        this.byLayer = !options.layers().isEmpty();
        root.all().forEach(element -> byId.putIfAbsent("#" + element.get("id"), element));
    }

    public static List<Shape> read(InputFile source, byte[] file, ReadOptions options) throws IOException {
        SvgElement root = SvgElement.parse(source, file);
        SvgGeometry geometry = new SvgGeometry(source, root, DEFAULT_VIEWPORT);
        Frame size = size(geometry, DEFAULT_VIEWPORT);
        Rectangle2D box = geometry.viewBox();
        Rectangle2D page = box == null ? new Rectangle2D.Double(0, 0, size.width(), size.height()) : box;
        AffineTransform place = geometry.transform();
        if (root.get("preserveAspectRatio").equals("none") && geometry.x("width") > 0 && geometry.y("height") > 0) {
            AffineTransform fit = geometry.fit(size);
            place.scale(1, fit.getScaleY() / fit.getScaleX());
        }
        SvgReader reader = new SvgReader(source, root, page, options);
        Frame viewport = new Frame(page.getWidth(), page.getHeight());
        reader.children(root, new Context(place, reader.styles.of(root, Style.INITIAL), viewport, false, 0));
        reader.canvas.finish();
        return reader.drawing.shapes(mmPerUnit(geometry, size, box));
    }

    /** Only a size in real units gives a scale: a pixel has none that can be trusted. */
    private static @Nullable Double mmPerUnit(SvgGeometry root, Frame size, @Nullable Rectangle2D box) {
        boolean wide = root.isPhysical("width");
        boolean high = root.isPhysical("height");
        if (!wide && !high) {
            return null;
        }
        if (box == null || (wide && high)) {
            return SvgGeometry.MM_PER_PIXEL * root.fit(size).getScaleX();
        }
        return SvgGeometry.MM_PER_PIXEL * (wide ? size.width() / box.getWidth() : size.height() / box.getHeight());
    }

    private static Frame size(SvgGeometry geometry, Frame whole) {
        double width = geometry.x("width");
        double height = geometry.y("height");
        return new Frame(width > 0 ? width : whole.width(), height > 0 ? height : whole.height());
    }

    private void children(SvgElement parent, Context context) {
        for (SvgElement child : parent.children()) {
            draw(child, context);
        }
    }

    private void draw(SvgElement element, Context outer) {
        drawing.visit(element.line());
        if (outer.depth() > SvgElement.DEEPEST) {
            throw source.error(element.line(), "<use> elements refer to each other in a circle, or nest too deep");
        }
        boolean named = isChosenLayer(element, outer);
        Style style = styles.of(element, outer.style());
        if (style.off() && !named) {
            return;
        }
        SvgGeometry geometry = new SvgGeometry(source, element, outer.viewport());
        AffineTransform place = new AffineTransform(outer.place());
        place.concatenate(geometry.transform());
        Context context = new Context(place, style, outer.viewport(), outer.chosen() || named, outer.depth() + 1);
        switch (element.name()) {
            case "g", "a", "switch" -> children(element, context);
            case "svg" -> {
                place.translate(geometry.x("x"), geometry.y("y"));
                viewport(element, size(geometry, outer.viewport()), context);
            }
            case "use" -> use(element, geometry, context);
            default -> outline(element, geometry, context);
        }
    }

    /** Inkscape marks its layers. Other programs write them as the outermost groups. */
    private boolean isChosenLayer(SvgElement element, Context outer) {
        String name = element.get("label").isEmpty() ? element.get("id") : element.get("label");
        return element.name().equals("g")
                && (outer.depth() == 0 || element.get("groupmode").equals("layer"))
                && !name.isEmpty()
                && drawing.isChosen(name);
    }

    private void use(SvgElement use, SvgGeometry geometry, Context context) {
        SvgElement target = byId.get(use.get("href"));
        if (target == null) {
            throw source.error(
                    use.line(), "<use> refers to " + InputFile.quote(use.get("href")) + ", which is not in this file");
        }
        context.place().translate(geometry.x("x"), geometry.y("y"));
        if (target.name().equals("symbol")) {
            Frame own = size(new SvgGeometry(source, target, context.viewport()), context.viewport());
            viewport(target, size(geometry, own), context);
        } else {
            draw(target, context);
        }
    }

    private void viewport(SvgElement element, Frame size, Context context) {
        SvgGeometry geometry = new SvgGeometry(source, element, size);
        context.place().concatenate(geometry.fit(size));
        Rectangle2D box = geometry.viewBox();
        Frame inner = box == null ? size : new Frame(box.getWidth(), box.getHeight());
        Style style = styles.of(element, context.style());
        children(element, new Context(context.place(), style, inner, context.chosen(), context.depth()));
    }

    private void outline(SvgElement element, SvgGeometry geometry, Context context) {
        Style style = context.style();
        java.awt.Shape own = style.hidden() || (byLayer && !context.chosen()) ? null : geometry.outline();
        if (own == null) {
            return;
        }
        java.awt.Shape outline = context.place().createTransformedShape(own);
        boolean backdrop = (style.erases() || element.get("width").equals("100%")) && coversPage(outline);
        boolean unpainted = !style.filled() && !style.stroked();
        canvas.add(outline, style, backdrop || unpainted || style.dashed(), element.line());
    }

    private boolean coversPage(java.awt.Shape outline) {
        double margin = 0.01 * Math.min(page.getWidth(), page.getHeight());
        return outline.contains(
                page.getX() + margin,
                page.getY() + margin,
                page.getWidth() - 2 * margin,
                page.getHeight() - 2 * margin);
    }
}
