package dev.shapeline.render.svg;

import dev.shapeline.core.geometry.Ring;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/**
 * Builds an SVG picture, in pixels with y down, that can be a file or sit inside HTML. It has no script, style or link.
 * Attributes are given as name, value, name, value, and every value and text is escaped.
 */
public final class Svg {
    private static final String FONT = "system-ui, 'Segoe UI', Roboto, sans-serif";

    private final int width;
    private final int height;
    private final StringBuilder body = new StringBuilder();

    public Svg(int width, int height) {
        this.width = width;
        this.height = height;
    }

    /** Covers the picture in white. Without this it is transparent. */
    public Svg paper() {
        return rect(0, 0, width, height, "fill", "#fff");
    }

    public Svg rect(double x, double y, double across, double down, Object... attributes) {
        return element("rect", attributes, "x", x, "y", y, "width", across, "height", down);
    }

    public Svg line(double x1, double y1, double x2, double y2, Object... attributes) {
        return element("line", attributes, "x1", x1, "y1", y1, "x2", x2, "y2", y2);
    }

    public Svg circle(double x, double y, double radius, Object... attributes) {
        return element("circle", attributes, "cx", x, "cy", y, "r", radius);
    }

    /** An open line through x0, y0, x1, y1, ..., which leaves out points that are not finite. */
    public Svg polyline(double[] xy, Object... attributes) {
        return element("path", attributes, "d", path(xy, 0), "fill", "none", "stroke-linejoin", "round");
    }

    /**
     * Closed rings, filled by the even-odd rule. Vertices that are not finite are left out, and so are those too near
     * the last one to show.
     */
    public Svg rings(List<Ring> rings, Object... attributes) {
        StringBuilder data = new StringBuilder();
        for (Ring ring : rings) {
            String path = path(ring.toArray(), 0.6);
            data.append(path).append(path.isEmpty() ? "" : "Z");
        }
        return element("path", attributes, "d", data, "fill-rule", "evenodd", "stroke-linejoin", "round");
    }

    /** Text with its baseline at y, in {@link Palette#INK} and 12 px unless the attributes say otherwise. */
    public Svg text(double x, double y, String text, Object... attributes) {
        open(body, "text", attributes, "x", x, "y", y);
        body.append('>').append(Markup.escape(text)).append("</text>");
        return this;
    }

    /** One entry of a legend, with its baseline at y. Returns where the next one starts. */
    public double key(double x, double y, String name, String colour) {
        rect(x, y - 9, 10, 10, "rx", 2, "fill", colour).text(x + 15, y, name);
        return x + 30 + 6.6 * name.length();
    }

    /** Draws another picture with its top left corner at x, y. */
    public Svg place(double x, double y, Svg picture) {
        open(body, "svg", new Object[0], "x", x, "y", y, "width", picture.width, "height", picture.height);
        body.append('>').append(picture.body).append("</svg>");
        return this;
    }

    /** The same, scaled to fit a square. */
    public Svg place(double x, double y, double side, Svg picture) {
        open(
                body,
                "svg",
                new Object[] {"viewBox", "0 0 " + picture.width + " " + picture.height},
                "x",
                x,
                "y",
                y,
                "width",
                side,
                "height",
                side);
        body.append('>').append(picture.body).append("</svg>");
        return this;
    }

    /** A number for people to read, to three significant digits or as a whole number. */
    public static String figure(double value) {
        if (!Double.isFinite(value)) {
            return "-";
        }
        double size = Math.abs(value);
        BigDecimal rounded = size >= 1000 && size < 1e7
                ? BigDecimal.valueOf(Math.round(value))
                : BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros();
        return size >= 1e-4 && size < 1e7 ? rounded.toPlainString() : rounded.toString();
    }

    @Override
    public String toString() {
        StringBuilder out = new StringBuilder();
        Object[] style = {"font-family", FONT, "font-size", 12, "fill", Palette.INK};
        open(out, "svg", style, "xmlns", "http://www.w3.org/2000/svg", "width", width, "height", height);
        return out + " viewBox=\"0 0 " + width + " " + height + "\">" + body + "</svg>\n";
    }

    private Svg element(String name, Object[] attributes, Object... geometry) {
        open(body, name, attributes, geometry);
        body.append("/>");
        return this;
    }

    private static void open(StringBuilder out, String name, Object[] attributes, Object... geometry) {
        out.append('<').append(name);
        for (Object[] pairs : List.of(geometry, attributes)) {
            for (int i = 0; i < pairs.length; i += 2) {
                String value = pairs[i + 1] instanceof Double number
                        ? coordinate(number)
                        : Markup.escape(pairs[i + 1].toString());
                out.append(' ').append(pairs[i]).append("=\"").append(value).append('"');
            }
        }
    }

    private static String path(double[] xy, double smallestStep) {
        StringBuilder data = new StringBuilder();
        int last = -1;
        for (int i = 0; i < xy.length; i += 2) {
            if (Double.isFinite(xy[i] + xy[i + 1])
                    && (last < 0 || Math.abs(xy[i] - xy[last]) + Math.abs(xy[i + 1] - xy[last + 1]) >= smallestStep)) {
                data.append(last < 0 ? 'M' : ' ').append(coordinate(xy[i]));
                data.append(',').append(coordinate(xy[i + 1]));
                last = i;
            }
        }
        return data.toString();
    }

    /** To a hundredth of a pixel, and within what a renderer can hold. NaN is 0. */
    private static String coordinate(double value) {
        long hundredths = Math.round(100 * Math.max(-1e6, Math.min(1e6, value)));
        return hundredths % 100 == 0 ? Long.toString(hundredths / 100) : Double.toString(hundredths / 100.0);
    }
}
