package dev.shapeline.core.part.follow;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.inspect.Deviation;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Flaw;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.part.follow.Glimpse.Thing;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.core.shape.Shape;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.LongToDoubleFunction;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.algorithm.InteriorPoint;
import org.locationtech.jts.algorithm.locate.SimplePointInAreaLocator;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.geom.util.AffineTransformation;

/** A belt of polygons under a camera, whose contours get the answers that the truth deserves. It feeds one follower. */
final class SimulatedBelt {
    static final Field FIELD = new Field(0, 0, 479, 359);
    static final Shift MIDDLE = new Shift(240, 180);

    private static final GeometryFactory JTS = new GeometryFactory();
    private static final Geometry VIEW = JTS.toGeometry(new Envelope(0, FIELD.right(), 0, FIELD.bottom()));
    private static final double SPECK = 3;
    private static final double LIMIT = 2;

    enum Kind {
        WASHER,
        NUT,
        /** Comes in and goes out in two pieces at many angles. */
        CLAMP,
        PIN;

        private Geometry drawing() {
            Geometry drawing = switch (this) {
                case WASHER -> round(30, 24, 0, 0).difference(round(14, 12, 0, 0));
                case NUT -> round(30, 6, 0, 0).difference(round(13, 12, 0, 0));
                case CLAMP ->
                    box(52, 48).difference(moved(box(50, 22), new Shift(14, 0))).difference(round(3, 8, -19, 0));
                case PIN -> box(60, 14);
            };
            return moved(
                    drawing,
                    new Shift(
                            -drawing.getCentroid().getX(),
                            -drawing.getCentroid().getY()));
        }
    }

    /** One physical part. */
    static final class Item {
        final Kind kind;
        final List<Followed> decisions = new ArrayList<>();
        Shift start;
        boolean stranger;
        boolean picked;

        /** Whether a speck has lain on its edge. */
        boolean specked;

        /** In which frames its flaw shows. */
        @Nullable
        LongPredicate flaw;

        Flaw.Kind flawKind = Flaw.Kind.MISSING_MATERIAL;

        /** Its measure in each frame, which must not pass 10. */
        @Nullable
        LongToDoubleFunction measure;

        private final Geometry lying;

        private Item(Kind kind, Shift start, double angle) {
            this.kind = kind;
            this.start = start;
            lying = AffineTransformation.rotationInstance(angle).transform(kind.drawing());
        }

        boolean good() {
            return flaw == null && !stranger;
        }

        List<Verdict> verdicts() {
            return decisions.stream().map(one -> one.answer().verdict()).toList();
        }

        @Override
        public String toString() {
            return (good() ? "good " : "bad ") + kind + " from " + start + ": "
                    + decisions.stream()
                            .map(one -> one.answer().verdict() + " "
                                    + one.answer().cause() + " in "
                                    + requireNonNull(one.part().motion()).frameNumber())
                            .toList();
        }
    }

    final List<Item> items = new ArrayList<>();
    final List<Followed> decisions = new ArrayList<>();
    final List<Shift> specks = new ArrayList<>();
    Follower follower = new Follower();

    /** What becomes of the follower between two contours. */
    UnaryOperator<Follower> stored = UnaryOperator.identity();

    /** The number that the camera gives a frame. */
    LongUnaryOperator numbered = LongUnaryOperator.identity();

    /** What reaches the follower when the camera sends a contour. */
    Function<Glimpse, List<Glimpse>> delivered = List::of;

    /** Whether a speck by itself is large enough to be traced. */
    boolean specksTraced;

    /** Counts for each pixel; 0 for no encoder. */
    double encoder;

    double travel;
    long frame;

    private final Shift heading;
    private final SplittableRandom random;
    private final Map<Long, Double> travels = new HashMap<>();
    private long offset;

    SimulatedBelt(double headingDeg, long seed) {
        heading = new Shift(Math.cos(Math.toRadians(headingDeg)), Math.sin(Math.toRadians(headingDeg)));
        random = new SplittableRandom(seed);
    }

    /** So far behind the middle of the view, and so far aside. */
    Shift place(double behind, double aside) {
        return MIDDLE.minus(heading.times(behind)).plus(new Shift(-heading.y(), heading.x()).times(aside));
    }

    Item add(Kind kind, double behind, double aside) {
        return add(kind, behind, aside, kind == Kind.WASHER ? 0 : random.nextDouble(2 * Math.PI));
    }

    Item add(Kind kind, double behind, double aside, double angle) {
        items.add(new Item(kind, place(behind, aside), angle));
        return items.get(items.size() - 1);
    }

    void run(int frames, double step) {
        IntStream.range(0, frames).forEach(i -> step(step));
    }

    /** Until every part has gone out, and then ends the video. */
    void runOut(double step) {
        while (items.stream().anyMatch(item -> at(item, travel).minus(MIDDLE).dot(heading) < 380)) {
            step(step);
        }
        take(follower.end());
    }

    /** Frames that are lost, though their numbers show it. */
    void skip(int frames, double step) {
        frame += frames;
        travel += frames * step;
    }

    void pause() {
        take(follower.pause());
    }

    /** Moves the belt, and takes a frame. */
    void step(double step) {
        travel += step;
        travels.put(numbered.applyAsLong(frame), travel);
        Capture capture = Capture.NONE.inFrame(numbered.applyAsLong(frame), frame / 30.0);
        capture = encoder == 0 ? capture : capture.withEncoder((65_000 + Math.round(encoder * travel)) & 0xffff);
        List<List<Thing>> contours = contours();
        for (int i = 0; i < Math.max(1, contours.size()); i++) {
            List<Thing> things = contours.isEmpty() ? List.of() : contours.get(i);
            Part.Seen seen = things.isEmpty()
                    ? seen(refusal(Verdict.INVALID, Cause.UNUSABLE))
                    : things.get(0).seen();
            follower = stored.apply(follower);
            delivered
                    .apply(new Glimpse(capture.asPart(i + 1, contours.size()), seen, FIELD, things))
                    .forEach(glimpse -> take(follower.see(glimpse)));
        }
        frame++;
    }

    private void take(List<Followed> decided) {
        for (Followed one : decided) {
            Part.Motion motion = requireNonNull(one.part().motion());
            double then = requireNonNull(travels.get(motion.frameNumber()));
            decisions.add(one);
            items.stream()
                    .min(Comparator.comparingDouble(item -> at(item, then).distance(new Shift(motion.x(), motion.y()))))
                    .orElseThrow()
                    .decisions
                    .add(one);
        }
    }

    private Shift at(Item item, double gone) {
        return item.start.plus(heading.times(gone));
    }

    private List<List<Thing>> contours() {
        Map<Item, Geometry> near = new LinkedHashMap<>();
        for (Item item : items) {
            Shift at = at(item, travel).plus(new Shift(random.nextDouble(-0.1, 0.1), random.nextDouble(-0.1, 0.1)));
            if (!item.picked && FIELD.meets(new Field(at.x(), at.y(), at.x(), at.y()), 45)) {
                near.put(item, moved(item.lying, at));
            }
        }
        List<Geometry> figures = new ArrayList<>();
        Stream.concat(near.values().stream(), specks.stream().map(at -> round(SPECK, 8, at.x(), at.y())))
                .forEach(figure -> join(figure, figures));
        List<List<Thing>> contours = new ArrayList<>();
        for (Geometry figure : figures) {
            Geometry shown = VIEW.getEnvelopeInternal().contains(figure.getEnvelopeInternal())
                    ? figure
                    : figure.intersection(VIEW);
            for (int i = 0; i < shown.getNumGeometries(); i++) {
                if (shown.getGeometryN(i) instanceof Polygon region && region.getArea() > (specksTraced ? 20 : 40)) {
                    contours.add(things(region, near));
                }
            }
        }
        return contours;
    }

    private static void join(Geometry figure, List<Geometry> figures) {
        List<Geometry> touched = figures.stream().filter(figure::intersects).toList();
        figures.removeAll(touched);
        figures.add(touched.stream().reduce(figure, Geometry::union));
    }

    private List<Thing> things(Polygon region, Map<Item, Geometry> near) {
        Blob blob = blob(region);
        List<Item> within = blob.clipped() != 0
                ? List.of()
                : near.keySet().stream()
                        .filter(item -> isIn(requireNonNull(near.get(item)), region))
                        .toList();
        // A heap is not taken apart in every frame.
        if (within.size() > 1 && random.nextInt(5) > 0) {
            Answer heap = refusal(Verdict.UNKNOWN, Cause.TOUCHING);
            Part.Seen seen = seen(heap);
            return within.stream()
                    .map(item -> new Thing(blob((Polygon) requireNonNull(near.get(item))), heap, seen, true, false))
                    .toList();
        }
        Answer answer = blob.clipped() != 0
                ? refusal(Verdict.INVALID, Cause.UNUSABLE)
                : within.size() != 1 || within.get(0).stranger
                        ? refusal(Verdict.UNKNOWN, Cause.NOTHING_FITS)
                        : judge(within.get(0), requireNonNull(near.get(within.get(0))));
        return List.of(new Thing(blob, answer, seen(answer), false, false));
    }

    private static boolean isIn(Geometry part, Polygon region) {
        return part.getEnvelopeInternal().intersects(region.getEnvelopeInternal())
                && SimplePointInAreaLocator.isContained(InteriorPoint.getInteriorPoint(part), region);
    }

    private Answer judge(Item item, Geometry lying) {
        List<Flaw> flaws = new ArrayList<>();
        Coordinate corner = lying.getCoordinates()[0];
        if (item.flaw != null && item.flaw.test(frame)) {
            flaws.add(new Flaw(item.flawKind, 2 * LIMIT, LIMIT, corner.x, corner.y));
        }
        for (Shift speck : specks) {
            if (lying.getBoundary().isWithinDistance(JTS.createPoint(new Coordinate(speck.x(), speck.y())), SPECK)) {
                item.specked = true;
                double angle = random.nextDouble(2 * Math.PI);
                flaws.add(new Flaw(
                        Flaw.Kind.EXTRA_MATERIAL,
                        2 * LIMIT,
                        LIMIT,
                        speck.x() + SPECK * Math.cos(angle),
                        speck.y() + SPECK * Math.sin(angle)));
            }
        }
        List<Measurement> measured = Stream.ofNullable(item.measure)
                .map(measure -> measure.applyAsDouble(frame))
                .map(value -> new Measurement("bore", value, value <= 10))
                .toList();
        Cause cause =
                !flaws.isEmpty() ? Cause.FLAW : measured.stream().allMatch(Measurement::ok) ? null : Cause.MEASURE;
        Fit fit = new Fit(
                new Pose(1, 0, 0, 0, false, 1),
                new Deviation(flaws.isEmpty() ? 0.3 : 2 * LIMIT, 0.1, corner.x, corner.y),
                List.of(),
                LIMIT,
                null,
                null,
                true,
                flaws,
                measured,
                null);
        Verdict verdict = cause == null ? Verdict.MATCHED : Verdict.OUT_OF_TOLERANCE;
        return new Answer(
                        "frame " + frame,
                        verdict,
                        item.kind.name(),
                        cause,
                        null,
                        List.of(),
                        null,
                        fit,
                        Answer.ALGORITHM)
                .in("day", cause == null ? 1 : 0);
    }

    private Answer refusal(Verdict verdict, Cause cause) {
        return Answer.refusal("frame " + frame, verdict, cause, "refused");
    }

    private Part.Seen seen(Answer answer) {
        return Part.Seen.of(null, 0, offset++, answer);
    }

    private static Blob blob(Polygon region) {
        Ring[] holes = IntStream.range(0, region.getNumInteriorRing())
                .mapToObj(i -> ring(region.getInteriorRingN(i)))
                .toArray(Ring[]::new);
        return requireNonNull(Blob.of(Shape.of("", null, ring(region.getExteriorRing()), holes), FIELD, null));
    }

    private static Ring ring(Geometry line) {
        return Ring.of(Stream.of(line.getCoordinates())
                .skip(1)
                .flatMapToDouble(at -> DoubleStream.of(at.x, at.y))
                .toArray());
    }

    private static Geometry moved(Geometry figure, Shift by) {
        return AffineTransformation.translationInstance(by.x(), by.y()).transform(figure);
    }

    private static Geometry box(double width, double height) {
        return JTS.toGeometry(new Envelope(-width / 2, width / 2, -height / 2, height / 2));
    }

    private static Geometry round(double radius, int corners, double x, double y) {
        return JTS.createPolygon(IntStream.rangeClosed(0, corners)
                .mapToDouble(i -> 2 * Math.PI * (i % corners) / corners)
                .mapToObj(angle -> new Coordinate(x + radius * Math.cos(angle), y + radius * Math.sin(angle)))
                .toArray(Coordinate[]::new));
    }
}
