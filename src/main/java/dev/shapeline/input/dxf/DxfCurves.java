package dev.shapeline.input.dxf;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.input.drawing.Drawing;
import dev.shapeline.input.dxf.DxfTags.Tag;
import dev.shapeline.input.source.Curves;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.Jts;
import dev.shapeline.input.source.PointBuffer;
import java.awt.geom.AffineTransform;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the entities that draw a curve into polylines. */
final class DxfCurves {
    /** {@code plane}: from the entity's own coordinates to those of its block. */
    record Curve(Ring points, boolean closed, AffineTransform plane) {}

    private record Vertex(double x, double y, double bulge) {}

    private static final double TURN = 2 * Math.PI;
    private static final int CLOSED = 1;
    private static final int PERIODIC = 2;
    private static final int SPATIAL = 8;
    private static final int MESH = 16 | 64;
    private static final int SPLINE_FRAME = 16;

    /** A line that rises by this share of its length looks shorter from above by 0.02%. */
    private static final double LEVEL = 0.02;

    /** A rise up to this, in the drawing's units, comes from rounding to four decimals. */
    private static final double ROUNDING = 1.5e-4;

    private DxfCurves() {}

    static boolean isCurve(DxfEntity entity) {
        return List.of("LINE", "CIRCLE", "ARC", "ELLIPSE", "LWPOLYLINE", "POLYLINE", "SPLINE")
                .contains(entity.type);
    }

    /** Null for a mesh. */
    static @Nullable Curve of(DxfEntity entity) {
        return switch (entity.type) {
            case "LINE" ->
                new Curve(
                        Ring.of(entity.number(10), entity.number(20), entity.number(11), entity.number(21)),
                        false,
                        new AffineTransform());
            case "CIRCLE" -> circular(entity, 0, TURN);
            case "ARC" -> circular(entity, Math.toRadians(entity.number(50)), Math.toRadians(entity.number(51)));
            case "ELLIPSE" -> ellipse(entity);
            case "LWPOLYLINE" -> polyline(entity, lightVertices(entity), plane(entity));
            case "POLYLINE" ->
                entity.flag(MESH)
                        ? null
                        : polyline(
                                entity, vertices(entity), entity.flag(SPATIAL) ? new AffineTransform() : plane(entity));
            default -> new Curve(spline(entity), entity.flag(CLOSED), new AffineTransform());
        };
    }

    /** The object coordinate system. Mirroring in CAD often leaves the extrusion pointing down, which negates x. */
    static AffineTransform plane(DxfEntity entity) {
        double up = entity.number(230, 1);
        if (Math.hypot(entity.number(210, 0), entity.number(220, 0)) > 1e-3 * Math.abs(up)) {
            throw notFlat(entity);
        }
        return AffineTransform.getScaleInstance(up < 0 ? -1 : 1, 1);
    }

    static InputException notFlat(DxfEntity entity) {
        return entity.error("does not lie in the XY plane: export a flat view, or flatten the drawing");
    }

    /**
     * Where the entity runs straight up, seen from above, as the edges between the two faces of a plate do.
     *
     * @throws InputException when it slopes
     */
    static Ring uprights(DxfEntity entity) {
        PointBuffer feet = new PointBuffer();
        double[] z = ordinates(entity, 30);
        if (Arrays.stream(z).allMatch(height -> height == z[0])) {
            return feet.take();
        }
        double[] x = ordinates(entity, 10);
        double[] y = ordinates(entity, 20);
        if (z.length != x.length) {
            throw notFlat(entity);
        }
        for (int i = 1; i < z.length; i++) {
            double rise = Math.abs(z[i] - z[i - 1]);
            double run = Math.hypot(x[i] - x[i - 1], y[i] - y[i - 1]);
            if (rise > ROUNDING && rise > LEVEL * run) {
                if (run > LEVEL * rise) {
                    throw notFlat(entity);
                }
                feet.add(x[i], y[i]);
            }
        }
        return feet.take();
    }

    /** One coordinate of each point, for the entities whose points have heights of their own. */
    private static double[] ordinates(DxfEntity entity, int code) {
        return switch (entity.type) {
            case "LINE" -> new double[] {entity.number(code, 0), entity.number(code + 1, 0)};
            case "SPLINE" -> entity.numbers(entity.text(10, "").isEmpty() ? code + 1 : code);
            default ->
                entity.children.stream()
                        .filter(vertex -> entity.flag(SPATIAL))
                        .mapToDouble(vertex -> vertex.number(code, 0))
                        .toArray();
        };
    }

    private static Curve circular(DxfEntity entity, double from, double to) {
        AffineTransform place = plane(entity);
        place.translate(entity.number(10), entity.number(20));
        place.scale(entity.number(40), entity.number(40));
        return unitArc(from, to, place);
    }

    private static Curve ellipse(DxfEntity entity) {
        double x = entity.number(11);
        double y = entity.number(21);
        double minor = entity.number(40) * plane(entity).getScaleX();
        AffineTransform place = new AffineTransform(x, y, -y * minor, x * minor, entity.number(10), entity.number(20));
        return unitArc(entity.number(41, 0), entity.number(42, TURN), place);
    }

    /** Anticlockwise. Equal angles make a full turn. */
    private static Curve unitArc(double from, double to, AffineTransform place) {
        double sweep = ((to - from) % TURN + TURN) % TURN;
        boolean whole = sweep < 1e-9 || sweep > TURN - 1e-6 || Math.abs(to - from - TURN) < 1e-3;
        PointBuffer points = new PointBuffer();
        points.add(Math.cos(from), Math.sin(from));
        Curves.arc(points, 0, 0, 1, from, whole ? TURN : sweep);
        if (!whole) {
            points.add(Math.cos(to), Math.sin(to));
        }
        return new Curve(points.take(), whole, place);
    }

    private static List<Vertex> lightVertices(DxfEntity entity) {
        Ring corners = pairs(entity, 10);
        List<Vertex> vertices = new ArrayList<>();
        for (Tag tag : entity.tags) {
            int count = vertices.size();
            if (tag.code() == 10) {
                vertices.add(new Vertex(corners.x(count), corners.y(count), 0));
            } else if (tag.code() == 42 && count > 0) {
                vertices.set(count - 1, new Vertex(corners.x(count - 1), corners.y(count - 1), entity.parse(tag)));
            }
        }
        return vertices;
    }

    private static List<Vertex> vertices(DxfEntity entity) {
        return entity.children.stream()
                .filter(vertex -> !vertex.flag(SPLINE_FRAME))
                .map(vertex -> new Vertex(vertex.number(10), vertex.number(20), vertex.number(42, 0)))
                .toList();
    }

    /** A bulge is the tangent of a quarter of the angle that the arc to the next vertex turns through. */
    private static Curve polyline(DxfEntity entity, List<Vertex> vertices, AffineTransform plane) {
        boolean closed = entity.flag(CLOSED);
        PointBuffer points = new PointBuffer();
        for (int i = 0; i < vertices.size() && points.size() <= Curves.MOST_POINTS; i++) {
            Vertex from = vertices.get(i);
            points.add(from.x(), from.y());
            if (Math.abs(from.bulge()) > 1e-9 && (closed || i + 1 < vertices.size())) {
                Vertex to = vertices.get((i + 1) % vertices.size());
                double offset = (1 / from.bulge() - from.bulge()) / 4;
                double x = (from.x() + to.x()) / 2 - offset * (to.y() - from.y());
                double y = (from.y() + to.y()) / 2 + offset * (to.x() - from.x());
                double start = Math.atan2(from.y() - y, from.x() - x);
                Curves.arc(points, x, y, Math.hypot(from.x() - x, from.y() - y), start, 4 * Math.atan(from.bulge()));
            }
        }
        return new Curve(points.take(), closed, plane);
    }

    private static Ring spline(DxfEntity entity) {
        Ring controls = pairs(entity, 10);
        if (controls.size() == 0) {
            Ring fit = pairs(entity, 11);
            if (fit.size() < 2) {
                throw entity.error("has neither control points nor fit points");
            }
            return Curves.through(fit, entity.flag(CLOSED), pairs(entity, 12), pairs(entity, 13));
        }
        int degree = (int) entity.number(71, 3);
        double[] knots = entity.numbers(40);
        double[] weights = entity.numbers(41);
        if (degree < 1 || degree > 25 || degree >= controls.size() || knots.length != controls.size() + degree + 1) {
            throw entity.error("of degree %s cannot have %s control points and %s knots"
                    .formatted(degree, controls.size(), knots.length));
        }
        if (weights.length != 0 && weights.length != controls.size()) {
            throw entity.error("has " + weights.length + " weights for " + controls.size() + " control points");
        }
        for (int i = 1; i < knots.length; i++) {
            if (knots[i] < knots[i - 1]) {
                throw entity.error("has knots that do not rise");
            }
        }
        Ring curve = Curves.nurbs(controls, weights, knots, degree);
        if (!entity.flag(CLOSED)
                || curve.size() == 0
                || curve.point(0).distance(curve.point(curve.size() - 1))
                        <= Drawing.GAP * Jts.box(curve).getDiameter()) {
            return curve;
        }
        if (!entity.flag(PERIODIC) || !areEven(knots, degree)) {
            throw entity.error("is marked as closed, but its ends do not meet: close it, or save it as a polyline");
        }
        return periodic(controls, weights, degree);
    }

    private static boolean areEven(double[] knots, int degree) {
        DoubleSummaryStatistics spans = IntStream.range(degree, knots.length - degree - 1)
                .mapToDouble(i -> knots[i + 1] - knots[i])
                .summaryStatistics();
        return spans.getMax() < 1.01 * spans.getMin();
    }

    /** Some programs write a closed spline with the knots of an open one, and leave it to the reader to go round. */
    private static Ring periodic(Ring controls, double[] weights, int degree) {
        int[] round = IntStream.range(0, controls.size() + degree)
                .map(i -> i % controls.size())
                .toArray();
        PointBuffer points = new PointBuffer(round.length);
        Arrays.stream(round).forEach(i -> points.add(controls.x(i), controls.y(i)));
        return Curves.nurbs(
                points.take(),
                Arrays.stream(round)
                        .mapToDouble(i -> weights.length == 0 ? 1 : weights[i])
                        .toArray(),
                IntStream.rangeClosed(0, round.length + degree).asDoubleStream().toArray(),
                degree);
    }

    private static Ring pairs(DxfEntity entity, int code) {
        double[] xs = entity.numbers(code);
        double[] ys = entity.numbers(code + 10);
        if (xs.length != ys.length) {
            throw entity.error("has " + xs.length + " x values and " + ys.length + " y values");
        }
        PointBuffer points = new PointBuffer(xs.length);
        for (int i = 0; i < xs.length; i++) {
            points.add(xs[i], ys[i]);
        }
        return points.take();
    }
}
