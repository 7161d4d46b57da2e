package dev.shapeline.core.feature;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.DoubleStream;

/** The axes of a row of teeth: along it as the outline runs, and outwards from its crests, the first of which is the origin. */
public record RowAxes(Point origin, double alongX, double alongY, double pitch) {
    /** A crest is on the line within this share of the pitch, or a pixel. It is half of a formed tooth's slack. */
    private static final double ON_LINE = Flank.FORMED / 2;

    /** The line that the most crests lie on, without those that a tip or a run-out has cut. They are given by their numbers. */
    static RowAxes of(NavigableMap<Integer, Point> row, double pixel) {
        List<Integer> numbers = List.copyOf(row.keySet());
        List<Integer> most = List.of();
        for (int i = 0, reach = Math.max(2, numbers.size() / 3); i + reach < numbers.size(); i++) {
            RowAxes trial = through(row, numbers.subList(i, i + reach + 1));
            double slack = Math.max(pixel, ON_LINE * trial.pitch);
            List<Integer> on = row.entrySet().stream()
                    .filter(crest -> Math.abs(trial.out(
                                    crest.getValue().x(), crest.getValue().y()))
                            <= slack)
                    .map(Map.Entry::getKey)
                    .toList();
            most = on.size() > most.size() ? on : most;
        }
        return through(row, most.size() < 2 ? numbers : most);
    }

    public double along(double x, double y) {
        return (x - origin.x()) * alongX + (y - origin.y()) * alongY;
    }

    public double out(double x, double y) {
        return (x - origin.x()) * alongY - (y - origin.y()) * alongX;
    }

    /** The point of the crests' line that lies so far along. */
    public Point at(double along) {
        return at(along, 0);
    }

    public Point at(double along, double out) {
        return new Point(origin.x() + along * alongX + out * alongY, origin.y() + along * alongY - out * alongX);
    }

    static RowAxes through(Map<Integer, Point> row, List<Integer> numbers) {
        Similarity steps = Similarity.fit(
                Ring.of(numbers.stream()
                        .flatMapToDouble(k -> DoubleStream.of(k, 0))
                        .toArray()),
                Ring.of(numbers.stream()
                        .map(k -> requireNonNull(row.get(k)))
                        .flatMapToDouble(at -> DoubleStream.of(at.x(), at.y()))
                        .toArray()),
                false);
        double pitch = steps.scale();
        return new RowAxes(new Point(steps.tx(), steps.ty()), steps.a() / pitch, steps.b() / pitch, pitch);
    }
}
