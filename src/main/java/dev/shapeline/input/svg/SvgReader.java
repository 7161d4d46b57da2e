package dev.shapeline.input.svg;

import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.drawing.Drawing;
import dev.shapeline.input.drawing.Pen;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.input.svg.SvgStyles.Style;
import java.awt.geom.AffineTransform;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** Reads the parts that an SVG file shows, in the user units of its root. */
public final class SvgReader {
    /** The size of a viewport that gives none, by CSS. */
    private static final ImageSize DEFAULT_VIEWPORT = new ImageSize(300, 150);

    private static final Rectangle2D UNIT_SQUARE = new Rectangle2D.Double(0, 0, 1, 1);

    private static final double CSS_DPI = 96;
    private static final double OLD_INKSCAPE_DPI = 90;

    /** What an element takes from its parent. */
    private record Context(
            AffineTransform place, Style style, ImageSize viewport, String layer, boolean chosen, int depth) {}

    private final InputFile source;
    private final Drawing drawing;
    private final SvgCanvas canvas;
    private final SvgStyles styles;
    private final Map<String, SvgElement> byId = new HashMap<>();
    private final List<SvgFigure> figures = new ArrayList<>();
    private final Style rootStyle;
    private final double dpi;
    private final boolean byLayer;

    /** The clip path or mask whose content is being drawn. */
    private @Nullable SvgElement stencil;

    private SvgReader(InputFile source, SvgElement root, Rectangle2D page, ReadOptions options) {
        this.source = source;
        this.drawing = new Drawing(source, options);
        this.canvas = new SvgCanvas(source, drawing, page);
        this.styles = new SvgStyles(root);
        this.rootStyle = styles.of(root, Style.INITIAL);
        this.dpi = dpi(root);
        this.byLayer = !options.layers().isEmpty();
        root.all().forEach(element -> byId.putIfAbsent("#" + element.get("id"), element));
    }

    public static List<Shape> read(InputFile source, byte[] file, ReadOptions options) throws IOException {
        SvgElement root = SvgElement.parse(source, file);
        SvgGeometry geometry = new SvgGeometry(source, root, DEFAULT_VIEWPORT, dpi(root));
        ImageSize size = size(geometry, DEFAULT_VIEWPORT);
        Rectangle2D box = geometry.viewBox();
        Rectangle2D page = box == null ? new Rectangle2D.Double(0, 0, size.width(), size.height()) : box;
        AffineTransform place = geometry.transform();
        if (root.get("preserveAspectRatio").equals("none") && geometry.x("width") > 0 && geometry.y("height") > 0) {
            AffineTransform fit = geometry.fit(size);
            place.scale(1, fit.getScaleY() / fit.getScaleX());
        }
        SvgReader reader = new SvgReader(source, root, page, options);
        ImageSize viewport = new ImageSize(page.getWidth(), page.getHeight());
        Context context = new Context(place, reader.rootStyle, viewport, "", false, 0);
        reader.children(root, context);
        reader.clip(root, context, 0);
        reader.paint();
        Double mmPerUnit = reader.mmPerUnit(geometry, size, box);
        if (mmPerUnit != null && box == null && reader.dpi == OLD_INKSCAPE_DPI) {
            reader.drawing.warn("read at 90 units an inch, as Inkscape wrote it before version 0.92");
        }
        boolean sized = box != null || isSized(root);
        Rectangle2D shown = place.createTransformedShape(page).getBounds2D();
        return reader.drawing.shapes(
                mmPerUnit,
                sized ? new Envelope(shown.getMinX(), shown.getMaxX(), shown.getMinY(), shown.getMaxY()) : null);
    }

    private void paint() {
        for (SvgFigure figure : figures) {
            boolean marking = !byLayer && Pen.namesMarking(figure.layer());
            if (marking) {
                drawing.setAside(figure.layer());
            }
            canvas.add(figure, marking);
        }
        canvas.finish(byLayer);
    }

    private static double dpi(SvgElement root) {
        return root.get("inkscape:version").matches("0\\.([0-8]\\d|9[01])(\\D.*)?") ? OLD_INKSCAPE_DPI : CSS_DPI;
    }

    /** Only a size in real units gives a scale: a pixel has none that can be trusted. */
    private @Nullable Double mmPerUnit(SvgGeometry root, ImageSize size, @Nullable Rectangle2D box) {
        boolean wide = root.isPhysical("width");
        boolean high = root.isPhysical("height");
        if (!wide && !high) {
            return null;
        }
        if (box == null || (wide && high)) {
            return 25.4 / dpi * root.fit(size).getScaleX();
        }
        return 25.4 / dpi * (wide ? size.width() / box.getWidth() : size.height() / box.getHeight());
    }

    private static ImageSize size(SvgGeometry geometry, ImageSize whole) {
        double width = geometry.x("width");
        double height = geometry.y("height");
        return new ImageSize(width > 0 ? width : whole.width(), height > 0 ? height : whole.height());
    }

    private void children(SvgElement parent, Context context) {
        for (SvgElement child : parent.children()) {
            draw(child, context);
        }
    }

    private void draw(SvgElement element, Context outer) {
        drawing.visit(element.line());
        if (outer.depth() > SvgElement.DEEPEST) {
            throw source.error(
                    element.line(),
                    "<use> elements, clip paths or masks refer to each other in a circle, or nest too deep");
        }
        String own = layerName(element, outer);
        boolean named = !own.isEmpty() && drawing.isChosen(own);
        // An engraving layer keeps its meaning in the layers below it.
        String layer = own.isEmpty() || Pen.namesMarking(outer.layer()) ? outer.layer() : own;
        Style style = styles.of(element, outer.style());
        if (style.off() && !named) {
            return;
        }
        SvgGeometry geometry = new SvgGeometry(source, element, outer.viewport(), dpi);
        AffineTransform place = new AffineTransform(outer.place());
        place.concatenate(geometry.transform());
        Context context =
                new Context(place, style, outer.viewport(), layer, outer.chosen() || named, outer.depth() + 1);
        if (stencil != null && (style.has("filter") || List.of("image", "text").contains(element.name()))) {
            throw unreadable(element, "a clip path or mask with text, an image or a filter");
        }
        int first = figures.size();
        switch (element.name()) {
            case "g", "a", "switch" -> children(element, context);
            case "svg" -> {
                place.translate(geometry.x("x"), geometry.y("y"));
                viewport(element, element, size(geometry, outer.viewport()), context);
            }
            case "use" -> use(element, geometry, context);
            default -> outline(element, geometry, context);
        }
        clip(element, context, first);
    }

    /** Applies the element's clip path and mask to what it has drawn, which are the figures from {@code first} on. */
    private void clip(SvgElement element, Context context, int first) {
        for (String property : List.of("clip-path", "mask")) {
            if (first == figures.size() || !context.style().has(property)) {
                continue;
            }
            String value = context.style().get(property);
            String id = value.replaceFirst("^url\\([\"']?(#.+?)[\"']?\\)$", "$1");
            if (!id.startsWith("#")) {
                throw unreadable(element, property + " " + InputFile.quote(value));
            }
            // Viewers ignore a reference to nothing.
            SvgElement target = byId.get(id);
            if (target != null && target.name().equals(property.equals("mask") ? "mask" : "clipPath")) {
                SvgClip clip = stencil(target, context, first);
                if (property.equals("mask")) {
                    cropToRegion(target, context, first);
                }
                figures.subList(first, figures.size()).replaceAll(figure -> clip.apply(figure, canvas.innerPage()));
            }
        }
    }

    private SvgClip stencil(SvgElement target, Context user, int first) {
        AffineTransform place = new AffineTransform(user.place());
        place.concatenate(new SvgGeometry(source, target, user.viewport(), dpi).transform());
        if (target.get(target.name().equals("mask") ? "maskContentUnits" : "clipPathUnits")
                .equals("objectBoundingBox")) {
            place.concatenate(SvgClip.boxOf(figures.subList(first, figures.size()), user.place()));
        }
        Style style = styles.of(target, rootStyle);
        Context context = new Context(place, style, user.viewport(), "", true, user.depth() + 1);
        int own = figures.size();
        SvgElement outer = stencil;
        stencil = target;
        children(target, context);
        stencil = outer;
        clip(target, context, own);
        List<SvgFigure> content = List.copyOf(figures.subList(own, figures.size()));
        figures.subList(own, figures.size()).clear();
        boolean alpha = style.get("mask-type").equals("alpha");
        for (SvgFigure figure : content) {
            Style paint = figure.style();
            if (paint.stroked()
                    || (paint.filled() && paint.translucent())
                    || (paint.filled() && !alpha && !paint.paintsOnly("white") && !paint.paintsOnly("black"))) {
                throw unreadable(figure.element(), "a mask with strokes, or with other colours than black and white,");
            }
        }
        return new SvgClip(source, content, paint -> alpha || paint.paintsOnly("white"));
    }

    private InputException unreadable(SvgElement element, String what) {
        return source.error(
                element.line(), what + " cannot be read: cut the shape itself, and remove the clip or mask");
    }

    /** Empty unless the element is a layer. Inkscape marks its own, and other programs write the outermost groups. */
    private static String layerName(SvgElement element, Context outer) {
        boolean layer = element.name().equals("g")
                && (outer.depth() == 0 || element.get("groupmode").equals("layer"));
        return !layer ? "" : element.get(element.get("label").isEmpty() ? "id" : "label");
    }

    private void use(SvgElement use, SvgGeometry geometry, Context context) {
        SvgElement target = byId.get(use.get("href"));
        if (target == null) {
            throw source.error(
                    use.line(), "<use> refers to " + InputFile.quote(use.get("href")) + ", which is not in this file");
        }
        context.place().translate(geometry.x("x"), geometry.y("y"));
        if (target.name().equals("symbol")) {
            ImageSize own = size(new SvgGeometry(source, target, context.viewport(), dpi), context.viewport());
            viewport(target, use, size(geometry, own), context);
        } else {
            draw(target, context);
        }
    }

    /** It clips only where the file states its edges: by a view box, or by a size here or on its {@code user}. */
    private void viewport(SvgElement element, SvgElement user, ImageSize size, Context context) {
        AffineTransform outside = new AffineTransform(context.place());
        int first = figures.size();
        SvgGeometry geometry = new SvgGeometry(source, element, size, dpi);
        context.place().concatenate(geometry.fit(size));
        Rectangle2D box = geometry.viewBox();
        ImageSize inner = box == null ? size : new ImageSize(box.getWidth(), box.getHeight());
        Style style = styles.of(element, context.style());
        children(
                element,
                new Context(context.place(), style, inner, context.layer(), context.chosen(), context.depth()));
        if (!style.overflows() && (box != null || isSized(element) || isSized(user))) {
            crop(element, new Rectangle2D.Double(0, 0, size.width(), size.height()), outside, first);
        }
    }

    private static boolean isSized(SvgElement element) {
        return Stream.of("width", "height").allMatch(side -> element.get(side).matches(".*\\d[a-z]*"));
    }

    /** Cuts the figures from {@code first} on to a rectangle, which is in the coordinates that {@code place} starts from. */
    private void crop(SvgElement element, Rectangle2D window, AffineTransform place, int first) {
        List<SvgFigure> drawn = figures.subList(first, figures.size());
        Rectangle2D box =
                SvgClip.boxOf(drawn, place).createTransformedShape(UNIT_SQUARE).getBounds2D();
        if (!box.isEmpty() && !window.contains(box)) {
            SvgFigure edge = canvas.figure(element, place.createTransformedShape(window), rootStyle.inClipPath(), "");
            SvgClip clip = new SvgClip(source, List.of(edge), paint -> true);
            drawn.replaceAll(figure -> clip.apply(figure, canvas.innerPage()));
        }
    }

    /** A mask that does not state its region has one that is larger than what it masks. */
    private void cropToRegion(SvgElement mask, Context user, int first) {
        if (Stream.of("x", "y", "width", "height")
                .anyMatch(side -> mask.get(side).isEmpty())) {
            return;
        }
        boolean absolute = mask.get("maskUnits").equals("userSpaceOnUse");
        AffineTransform place = new AffineTransform(user.place());
        if (!absolute) {
            place.concatenate(SvgClip.boxOf(figures.subList(first, figures.size()), user.place()));
        }
        SvgGeometry region = new SvgGeometry(source, mask, absolute ? user.viewport() : new ImageSize(1, 1), dpi);
        crop(
                mask,
                new Rectangle2D.Double(region.x("x"), region.y("y"), region.x("width"), region.y("height")),
                place,
                first);
    }

    private void outline(SvgElement element, SvgGeometry geometry, Context context) {
        Style style = context.style();
        java.awt.Shape own = style.hidden() || (byLayer && !context.chosen()) ? null : geometry.outline();
        if (own != null) {
            Style paint = stencil != null && stencil.name().equals("clipPath") ? style.inClipPath() : style;
            figures.add(canvas.figure(element, context.place().createTransformedShape(own), paint, context.layer()));
        }
    }
}
