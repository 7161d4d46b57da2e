package dev.shapeline.input.svg;

import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.table.Decimals;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.IllegalPathStateException;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import org.apache.batik.parser.AWTTransformProducer;
import org.apache.batik.parser.ParseException;
import org.jspecify.annotations.Nullable;

/** The outline, the transform and the lengths that an SVG element's attributes describe. */
final class SvgGeometry {
    private static final Map<String, Double> PIXELS = Map.of("", 1.0, "px", 1.0, "em", 16.0);
    private static final Map<String, Double> PER_INCH =
            Map.of("mm", 25.4, "cm", 2.54, "in", 1.0, "pt", 72.0, "pc", 6.0);

    private final InputFile source;
    private final SvgElement element;
    private final ImageSize viewport;
    private final double dpi;

    /** {@code viewport}: what percentages refer to. {@code dpi}: the user units in an inch. */
    SvgGeometry(InputFile source, SvgElement element, ImageSize viewport, double dpi) {
        this.source = source;
        this.element = element;
        this.viewport = viewport;
        this.dpi = dpi;
    }

    /** Null for an element that draws no outline. */
    @Nullable
    Shape outline() {
        return switch (element.name()) {
            case "path" -> path("d", element.get("d"));
            case "polygon" ->
                element.get("points").isEmpty() ? null : path("points", "M" + element.get("points") + "Z");
            case "polyline" -> element.get("points").isEmpty() ? null : path("points", "M" + element.get("points"));
            case "line" -> new Line2D.Double(x("x1"), y("y1"), x("x2"), y("y2"));
            case "circle" -> {
                double radius = length("r", Math.hypot(viewport.width(), viewport.height()) / Math.sqrt(2));
                yield ellipse(radius, radius);
            }
            case "ellipse" -> ellipse(radius("rx", "ry"), radius("ry", "rx"));
            case "rect" -> x("width") > 0 && y("height") > 0 ? rectangle() : null;
            default -> null;
        };
    }

    AffineTransform transform() {
        try {
            String list = element.get("transform");
            return list.isEmpty() || list.equals("none")
                    ? new AffineTransform()
                    : AWTTransformProducer.createAffineTransform(list);
        } catch (ParseException e) {
            throw malformed("transform");
        }
    }

    @Nullable
    Rectangle2D viewBox() {
        if (element.get("viewBox").isEmpty()) {
            return null;
        }
        String[] words = element.get("viewBox").split("[\\s,]+", -1);
        if (words.length != 4 || !Arrays.stream(words).allMatch(Decimals::isPlain)) {
            throw malformed("viewBox");
        }
        double[] box = Arrays.stream(words).mapToDouble(Double::parseDouble).toArray();
        return box[2] > 0 && box[3] > 0 ? new Rectangle2D.Double(box[0], box[1], box[2], box[3]) : null;
    }

    /** From the element's view box into a viewport of this size. */
    AffineTransform fit(ImageSize size) {
        Rectangle2D box = viewBox();
        AffineTransform fit = new AffineTransform();
        if (box != null) {
            String rule = element.get("preserveAspectRatio");
            double x = size.width() / box.getWidth();
            double y = size.height() / box.getHeight();
            if (!rule.equals("none")) {
                x = rule.endsWith("slice") ? Math.max(x, y) : Math.min(x, y);
                y = x;
            }
            fit.translate(
                    alignment(rule, "x") * (size.width() - x * box.getWidth()),
                    alignment(rule, "Y") * (size.height() - y * box.getHeight()));
            fit.scale(x, y);
            fit.translate(-box.getX(), -box.getY());
        }
        return fit;
    }

    /** Whether the attribute is a length in the real world, rather than on a screen. */
    boolean isPhysical(String attribute) {
        return element.get(attribute).matches("(?i).*(mm|cm|in|pt|pc)");
    }

    double x(String attribute) {
        return length(attribute, viewport.width());
    }

    double y(String attribute) {
        return length(attribute, viewport.height());
    }

    /** In user units; 0 when absent. */
    private double length(String attribute, double whole) {
        String text = element.get(attribute).toLowerCase(Locale.ROOT);
        if (text.isEmpty() || text.equals("auto")) {
            return 0;
        }
        String number = text.replaceFirst("([a-z]{2}|%)$", "");
        String unit = text.substring(number.length());
        double pixels = unit.equals("%")
                ? whole / 100
                : PIXELS.getOrDefault(unit, dpi / PER_INCH.getOrDefault(unit, Double.NaN));
        if (Double.isNaN(pixels) || !Decimals.isPlain(number.strip())) {
            throw malformed(attribute);
        }
        return Double.parseDouble(number) * pixels;
    }

    /** A radius that is not given equals the other. */
    private double radius(String attribute, String other) {
        String given = element.get(attribute).isEmpty() ? other : attribute;
        return given.equals("rx") ? x(given) : y(given);
    }

    private @Nullable Shape ellipse(double rx, double ry) {
        return rx > 0 && ry > 0 ? new Ellipse2D.Double(x("cx") - rx, y("cy") - ry, 2 * rx, 2 * ry) : null;
    }

    private Shape rectangle() {
        double rx = radius("rx", "ry");
        double ry = radius("ry", "rx");
        return rx > 0 && ry > 0
                ? new RoundRectangle2D.Double(x("x"), y("y"), x("width"), y("height"), 2 * rx, 2 * ry)
                : new Rectangle2D.Double(x("x"), y("y"), x("width"), y("height"));
    }

    private @Nullable Shape path(String attribute, String data) {
        if (data.isEmpty() || data.equals("none")) {
            return null;
        }
        try {
            return SvgPath.parse(data);
        } catch (ParseException | IllegalPathStateException e) {
            throw malformed(attribute);
        }
    }

    private static double alignment(String rule, String axis) {
        return rule.contains(axis + "Min") ? 0 : rule.contains(axis + "Max") ? 1 : 0.5;
    }

    private InputException malformed(String attribute) {
        return source.error(
                element.line(),
                "<" + element.name() + "> has a malformed " + attribute + ": "
                        + InputFile.quote(element.get(attribute)));
    }
}
