package dev.shapeline.render.svg;

import dev.shapeline.support.Quantile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * A chart of lines, bars and dots on shared axes, coloured in the order in which they are added. Series with a name get
 * a legend. Values that are not finite, or not positive on a logarithmic axis, are left out.
 */
public final class Plot {
    private static final int LEFT = 62;
    private static final int RIGHT = 36;
    private static final int TOP = 54;
    private static final int BOTTOM = 44;

    /** A narrower plot has its title and legend at the very left, and less room at the right. */
    private static final int NARROW = 400;

    private static final int EDGE = 4;
    private static final int NARROW_RIGHT = 26;
    /** About the width of a letter of the title, and of a tick's label. */
    private static final double TITLE_LETTER = 7.4;

    private static final double LETTER = 7;
    /** Of steps that come at random, one in 250 is this many times as long as the median. */
    private static final double GAP = 8;

    private enum Style {
        LINE,
        BARS,
        DOTS,
        RANGES,
        LEVEL
    }

    private static final class Series {
        final Style style;
        final String name;
        final double[] x;
        final double[] y;
        String colour = "";

        Series(Style style, String name, double[] x, double[] y) {
            if (x.length != y.length) {
                throw new IllegalArgumentException("a series needs a y for each x");
            }
            this.style = style;
            this.name = name;
            this.x = x.clone();
            this.y = y.clone();
        }

        /** The least gap between neighbours along x, which bars share out. */
        double pitch() {
            double pitch = x.length < 2 ? 1 : Double.POSITIVE_INFINITY;
            for (int i = 1; i < x.length; i++) {
                pitch = Math.min(pitch, Math.abs(x[i] - x[i - 1]));
            }
            return pitch;
        }

        DoubleStream xExtent() {
            double half = style == Style.BARS ? pitch() / 2 : 0;
            return Arrays.stream(x).flatMap(value -> DoubleStream.of(value - half, value + half));
        }

        DoubleStream yExtent() {
            return DoubleStream.concat(Arrays.stream(y), DoubleStream.of(style == Style.BARS ? 0 : Double.NaN));
        }
    }

    private final String title;
    private final String xTitle;
    private final String yTitle;
    private final List<Series> series = new ArrayList<>();
    private double[] xEnds = {};
    private @Nullable DoubleFunction<String> xLabels;
    private boolean broken;
    private boolean logX;
    private boolean logY;

    public Plot(String title, String xTitle, String yTitle) {
        this.title = title;
        this.xTitle = xTitle;
        this.yTitle = yTitle;
    }

    public Plot line(String name, double[] x, double[] y) {
        series.add(new Series(Style.LINE, name, x, y));
        return this;
    }

    /** Bars that stand on zero, centred on each x. Those of several series overlap, and show through each other. */
    public Plot bars(String name, double[] x, double[] y) {
        series.add(new Series(Style.BARS, name, x, y));
        return this;
    }

    public Plot dots(String name, double[] x, double[] y) {
        series.add(new Series(Style.DOTS, name, x, y));
        return this;
    }

    /** An upright stroke from each low value to the high one. */
    public Plot ranges(String name, double[] x, double[] low, double[] high) {
        series.add(new Series(
                Style.RANGES,
                name,
                DoubleStream.concat(Arrays.stream(x), Arrays.stream(x)).toArray(),
                DoubleStream.concat(Arrays.stream(low), Arrays.stream(high)).toArray()));
        return in(Palette.FAINT);
    }

    /** A dashed line across the plot. */
    public Plot level(String name, double y, String colour) {
        series.add(new Series(Style.LEVEL, name, new double[] {Double.NaN}, new double[] {y}));
        return in(colour);
    }

    /** Gives the series that was added last a colour of its own. */
    public Plot in(String colour) {
        series.get(series.size() - 1).colour = colour;
        return this;
    }

    /** Makes the x axis enclose two values, and names its ticks. */
    public Plot across(double from, double to, DoubleFunction<String> labels) {
        xEnds = new double[] {from, to};
        xLabels = labels;
        return this;
    }

    /** Lines stop where x takes a far longer step than usual. */
    public Plot brokenAtGaps() {
        broken = true;
        return this;
    }

    public Plot logX() {
        logX = true;
        return this;
    }

    public Plot logY() {
        logY = true;
        return this;
    }

    public Svg draw(int width, int height) {
        boolean narrow = width < NARROW;
        int start = narrow ? EDGE : LEFT;
        Canvas canvas = new Canvas(
                axis(Series::xExtent, xEnds, logX),
                axis(Series::yExtent, new double[0], logY),
                width - LEFT - (narrow ? NARROW_RIGHT : RIGHT),
                height - TOP - BOTTOM);
        Svg svg = new Svg(width, height)
                .paper()
                .text(
                        start,
                        20,
                        narrow ? Markup.name(title, (int) (width / TITLE_LETTER)) : title,
                        "font-size",
                        narrow ? 13 : 14,
                        "font-weight",
                        600);
        double taken = Double.NEGATIVE_INFINITY;
        for (double tick : canvas.across().ticks()) {
            double x = canvas.x(tick);
            svg.line(x, TOP, x, height - BOTTOM, "stroke", Palette.GRID);
            String label = xLabels == null ? canvas.across().label(tick) : xLabels.apply(tick);
            double half = LETTER * label.length() / 2;
            if (x - half >= taken && x + half <= width + LETTER) {
                svg.text(x, height - BOTTOM + 16, label, "text-anchor", "middle", "fill", Palette.MUTED);
                taken = x + half + LETTER / 2;
            }
        }
        for (double tick : canvas.up().ticks()) {
            double y = canvas.y(tick);
            svg.line(LEFT, y, LEFT + canvas.width(), y, "stroke", Palette.GRID);
            svg.text(LEFT - 6, y + 4, canvas.up().label(tick), "text-anchor", "end", "fill", Palette.MUTED);
        }
        svg.text(LEFT + canvas.width() / 2, height - 8, xTitle, "text-anchor", "middle");
        svg.text(-TOP - canvas.height() / 2, 14, yTitle, "text-anchor", "middle", "transform", "rotate(-90)");
        double legend = start;
        for (int i = 0; i < series.size(); i++) {
            Series one = series.get(i);
            String colour = one.colour.isEmpty() ? Palette.series(i) : one.colour;
            draw(svg, canvas, one, colour);
            if (!one.name.isEmpty()) {
                legend = svg.key(legend, 41, Markup.name(one.name, 24), colour);
            }
        }
        return svg;
    }

    private void draw(Svg svg, Canvas canvas, Series one, String colour) {
        if (one.style == Style.LEVEL) {
            double y = canvas.y(one.y[0]);
            svg.line(
                    LEFT,
                    y,
                    LEFT + canvas.width(),
                    y,
                    "stroke",
                    colour,
                    "stroke-width",
                    1.5,
                    "stroke-dasharray",
                    "6 4");
        } else if (one.style == Style.RANGES) {
            for (int i = 0, n = one.x.length / 2; i < n; i++) {
                double x = canvas.x(one.x[i]);
                svg.line(x, canvas.y(one.y[i]), x, canvas.y(one.y[n + i]), "stroke", colour, "stroke-width", 3);
            }
        } else {
            drawPoints(svg, canvas, one, colour);
        }
    }

    private void drawPoints(Svg svg, Canvas canvas, Series one, String colour) {
        double[] xy = new double[2 * one.x.length];
        double half = 0.42 * one.pitch();
        double floor = Math.min(canvas.y(0), TOP + canvas.height());
        for (int i = 0; i < one.x.length; i++) {
            double x = canvas.x(one.x[i]);
            double y = canvas.y(one.y[i]);
            xy[2 * i] = x;
            xy[2 * i + 1] = y;
            if (!Double.isFinite(x + y)) {
                continue;
            }
            if (one.style == Style.BARS) {
                double left = canvas.x(one.x[i] - half);
                double across = canvas.x(one.x[i] + half) - left;
                svg.rect(left, Math.min(y, floor), across, Math.abs(y - floor), "fill", colour, "fill-opacity", 0.7);
            } else if (one.style == Style.DOTS || one.x.length <= 32) {
                svg.circle(x, y, 2.8, "fill", colour);
            }
        }
        if (one.style == Style.LINE) {
            drawLine(svg, xy, colour);
        }
    }

    /** A point that stands alone between two gaps is a dot. */
    private void drawLine(Svg svg, double[] xy, String colour) {
        double[] steps = new double[Math.max(0, xy.length / 2 - 1)];
        Arrays.setAll(steps, i -> xy[2 * i + 2] - xy[2 * i]);
        double longest = broken && steps.length > 1 ? GAP * Quantile.of(steps, 0.49) : Double.POSITIVE_INFINITY;
        for (int from = 0, to = 0; 2 * to < xy.length; to++) {
            if (to == steps.length || steps[to] > longest) {
                if (from == to && broken) {
                    svg.circle(xy[2 * to], xy[2 * to + 1], 2, "fill", colour);
                }
                svg.polyline(Arrays.copyOfRange(xy, 2 * from, 2 * to + 2), "stroke", colour, "stroke-width", 2);
                from = to + 1;
            }
        }
    }

    private Axis axis(Function<Series, DoubleStream> extent, double[] ends, boolean logarithmic) {
        return Axis.enclosing(
                DoubleStream.concat(series.stream().flatMapToDouble(extent), Arrays.stream(ends))
                        .toArray(),
                logarithmic);
    }

    private record Canvas(Axis across, Axis up, double width, double height) {
        double x(double value) {
            return LEFT + width * across.share(value);
        }

        double y(double value) {
            return TOP + height * (1 - up.share(value));
        }
    }
}
