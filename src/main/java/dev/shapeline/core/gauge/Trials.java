package dev.shapeline.core.gauge;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.UnusableShapeException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;

/** Tries measures on an entry, and gives them rounded points and limits to start from. */
final class Trials {
    /** Limits are this share of the value to either side, but no nearer than a pixel, or than a share of the part. */
    private static final double LIMIT_SHARE = 0.01;

    private static final double LIMIT_PIXELS = 1;
    private static final double LIMIT_SHARE_OF_PART = 0.001;
    /** An error of form may exceed the entry's own by this share of the part's size, or a pixel. */
    private static final double FORM_SHARE = 0.005;

    /** A measure, and its value on the entry. */
    record Proposed(Measure measure, double value) {}

    final Shape entry;
    final Edges edges;
    private final Silhouette cleaned;

    Trials(Shape entry, Silhouette cleaned) {
        this.entry = entry;
        this.cleaned = cleaned;
        edges = new Edges(entry, cleaned);
    }

    /** Nothing when the entry has no such feature. */
    Stream<Proposed> tried(String name, Measure.Kind kind, Point... at) {
        try {
            return Stream.of(taken(name, kind, List.of(at)));
        } catch (UnusableShapeException e) {
            return Stream.empty();
        }
    }

    /** @throws UnusableShapeException when the entry has no such feature */
    Proposed taken(String name, Measure.Kind kind, List<Point> at) {
        double fine = edges.grain(0) / 4;
        List<Point> points = at.stream()
                .map(point -> new Point(rounded(point.x(), fine), rounded(point.y(), fine)))
                .toList();
        Teaching only = Teaching.NONE.withMeasures(List.of(new Measure(name, kind, points, null, null)));
        double value = requireNonNull(
                new Gauge(entry.withTeaching(only), cleaned).nominal().get(0).value());
        double share = kind.isFormError() ? FORM_SHARE : LIMIT_SHARE_OF_PART;
        // A pitch is a mean over many teeth, and so far finer than a pixel.
        double least = kind == Measure.Kind.PITCH ? 0 : Math.max(LIMIT_PIXELS * edges.noise, share * edges.size());
        double room = Math.max(LIMIT_SHARE * value, unit() * least);
        Double min = kind.isFormError() ? null : Double.valueOf(rounded(value - room, room / 4));
        return new Proposed(new Measure(name, kind, points, min, rounded(value + room, room / 4)), value);
    }

    double unit() {
        return requireNonNullElse(entry.mmPerUnit(), 1.0);
    }

    /** To the largest power of ten that is no more than {@code digit}. */
    private static double rounded(double value, double digit) {
        return BigDecimal.valueOf(value)
                .setScale(-(int) Math.floor(StrictMath.log10(digit)), RoundingMode.HALF_EVEN)
                .doubleValue();
    }
}
