package dev.shapeline.core.gauge;

import dev.shapeline.core.gauge.MetricThread.Range;
import dev.shapeline.core.gauge.Trials.Proposed;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Measure.Kind;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.support.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures for the threads that an entry has. Those of a second thread, as on a stud, end in a 2. */
final class ThreadProposals {
    /** A sample is of a designation within these shares of its pitch and its size. The next standard ones are 6% and 8% away. */
    private static final double SAME_PITCH = 0.03;

    private static final double SAME_SIZE = 0.07;
    /** A head's shoulders are looked for this many thread radii from the axis. A cap screw's end at 1.5. */
    private static final double SHOULDER = 1.28;

    private final Trials trials;
    private final List<List<Point>> axes;

    ThreadProposals(Trials trials) {
        this.trials = trials;
        axes = trials.edges.rows().threadAxes();
    }

    /** With limits round the entry's own values. */
    Stream<Proposed> all() {
        return Stream.concat(
                IntStream.range(0, axes.size())
                        .boxed()
                        .flatMap(i -> Stream.of(Kind.PITCH, Kind.MAJOR_DIAMETER, Kind.MINOR_DIAMETER, Kind.STRAIGHTNESS)
                                .flatMap(kind -> tried(name(kind, i), kind, axes.get(i)))),
                axes.stream().limit(1).flatMap(this::underHead));
    }

    Optional<MetricThread> standard() {
        return axes.stream()
                .filter(axis -> trials.entry.mmPerUnit() != null)
                .flatMap(axis -> tried("major", Kind.MAJOR_DIAMETER, axis)
                        .flatMap(major -> tried("pitch", Kind.PITCH, axis)
                                .flatMap(pitch -> MetricThread.fitting(major.value(), pitch.value()).stream())))
                .findFirst();
    }

    List<Measure> to(MetricThread thread) {
        if (trials.entry.mmPerUnit() == null) {
            throw new UnusableShapeException("the limits of " + thread + " are in mm, and it has no scale");
        }
        String fault = "no thread is found on it: one must show on both sides, with six full turns or more";
        List<Measure> measures = new ArrayList<>();
        int found = 0;
        for (List<Point> axis : axes) {
            double pitch = trials.taken(Kind.PITCH.word(), Kind.PITCH, axis).value();
            double major = trials.taken(Kind.MAJOR_DIAMETER.word(), Kind.MAJOR_DIAMETER, axis)
                    .value();
            if (Math.abs(pitch / thread.pitch() - 1) > SAME_PITCH || Math.abs(major / thread.size() - 1) > SAME_SIZE) {
                fault = "its thread is " + Numbers.brief(major) + " mm across with a pitch of " + Numbers.brief(pitch)
                        + " mm, which is not " + thread + ": check the designation and the scale";
                continue;
            }
            measures.add(limited(Kind.PITCH, found, axis, thread.pitches()));
            measures.add(limited(Kind.MAJOR_DIAMETER, found, axis, thread.major()));
            measures.add(limited(Kind.PITCH_DIAMETER, found, axis, thread.pitchDiameter()));
            measures.add(limited(Kind.MINOR_DIAMETER, found++, axis, thread.minor()));
        }
        if (measures.isEmpty()) {
            throw new UnusableShapeException(fault);
        }
        return measures;
    }

    private Measure limited(Kind kind, int thread, List<Point> axis, Range range) {
        Measure taken = trials.taken(name(kind, thread), kind, axis).measure();
        return new Measure(taken.name(), kind, taken.at(), range.min(), range.max());
    }

    /** Looks from the middle of the thread towards each end, for a shoulder that faces it. */
    private Stream<Proposed> underHead(List<Point> axis) {
        Stretch stretch = Stretch.between(trials.edges, axis.get(0), axis.get(1));
        if (stretch == null) {
            return Stream.empty();
        }
        Sides own = stretch.own;
        double radius = own.one().greatest();
        Line middle = new Line(
                own.axis().at(own.length() / 2), own.axis().dx(), own.axis().dy());
        return Stream.of(middle, middle.reversed())
                .flatMap(toTip -> {
                    DoubleUnaryOperator facingTheTip = beside -> Calipers.along(
                                    new Line(toTip.at(0, beside), -toTip.dy(), toTip.dx()), 0, trials.edges.grain(0), 3)
                            .offsets(PosedEdges.of(trials.edges), 0, trials.edges.size())[1];
                    double head = facingTheTip.applyAsDouble(SHOULDER * radius);
                    double tip = facingTheTip.applyAsDouble(0.0);
                    return head < 0 && tip > 0
                            ? trials.tried(
                                    Kind.LENGTH_UNDER_HEAD.word(),
                                    Kind.LENGTH_UNDER_HEAD,
                                    toTip.at(head, SHOULDER * radius),
                                    toTip.at(tip))
                            : Stream.empty();
                })
                .limit(1);
    }

    private Stream<Proposed> tried(String name, Kind kind, List<Point> axis) {
        return trials.tried(name, kind, axis.toArray(Point[]::new));
    }

    private static String name(Kind kind, int thread) {
        return kind.word() + (thread == 0 ? "" : thread + 1);
    }
}
