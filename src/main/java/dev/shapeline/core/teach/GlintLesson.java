package dev.shapeline.core.teach;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Glints;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Tracing;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Learns which holes of a label are glints, from photos that are lit from the front. A real hole comes back in sample after sample,
 * at one size and one place. The rule stays well below the smallest that does.
 */
public final class GlintLesson {
    /** Glints are believed once this share of the samples have some, and two at least. A single one may be a flawed part. */
    private static final double GLINTING = 0.15;

    /** A hole is steady if this share of the other samples with holes and of its part's size have one like it. */
    private static final double STEADY = 0.7;

    /** Two views of a hole differ by up to this share in area and in roundness, and that share of their part's width in place. */
    private static final double SAME_SIZE = 0.4;

    private static final double SAME_PLACE = 0.05;

    /** A hole that does not look made has this share of that room. */
    private static final double EXACTLY = 0.4;

    /** Samples within this ratio in area lie the same way. */
    private static final double SAME_FORM = 1.2;

    /** The largest glint yet to come is taken to be this many times the largest seen, and a hole may shrink as much. */
    private static final double MARGIN = 2;

    private static final double LARGEST_RULE = 0.25;

    /** A sample that has no fellow shows glints by so many ragged holes. */
    private static final int RAGGED_HOLES = 3;

    /** A ragged hole is this much longer than a walk round it in strides of so many pixels, and at least so many. */
    private static final double RAGGED = 1.12;

    private static final double STRIDE = 8;
    private static final int STRIDES = 12;

    /** Beside those, a tidy hole of this share of the outline's area is still real. */
    private static final double LEAST_LONE_HOLE = 0.01;

    /** So is a smaller one that is this round, if it is steady. */
    private static final double DRILLED = 0.85;

    private static final int MOST_SAMPLES = 48;
    private static final int MOST_HOLES = 200;

    /** {@code place}: the distance from its part's centroid, in the part's widths. */
    private record Hole(Ring ring, double share, double roundness, double place, boolean bore, boolean ragged) {
        static Hole of(Ring hole, Ring outline) {
            return new Hole(
                    hole,
                    Glints.share(hole, outline),
                    Glints.roundness(hole),
                    hole.centroid().distance(outline.centroid()) / Math.sqrt(Math.abs(outline.signedArea())),
                    Glints.isBore(hole, outline),
                    hole.perimeter()
                            > RAGGED
                                    * hole.resample(Math.max(STRIDES, (int) (hole.perimeter() / STRIDE)))
                                            .perimeter());
        }

        boolean looksMade() {
            return roundness >= DRILLED || (!ragged && share >= LEAST_LONE_HOLE);
        }

        boolean isLike(Hole other) {
            double room = looksMade() && other.looksMade() ? 1 : EXACTLY;
            return Math.max(ratio(share, other.share), ratio(roundness, other.roundness)) < 1 + room * SAME_SIZE
                    && Math.abs(place - other.place) < room * SAME_PLACE;
        }
    }

    private record Sample(Shape shape, Ring outline, double area, List<Hole> holes) {
        static Sample of(Shape shape) {
            Silhouette one = Silhouette.of(shape);
            return new Sample(
                    shape,
                    one.outline(),
                    Math.abs(one.outline().signedArea()),
                    one.holes().stream()
                            .map(hole -> Hole.of(hole, one.outline()))
                            .toList());
        }
    }

    /**
     * @param outgrown whether some glints are larger than a real hole lets the rule be
     * @param cleaned the samples that glint, each without its glints. As holes that wander, those would widen the label's limits
     */
    private record Learned(double rule, boolean outgrown, Map<Shape, Shape> cleaned) {}

    private GlintLesson() {}

    /**
     * The shapes, each with its label's rule and without its glints. A label that keeps some of its entries keeps its rule.
     *
     * @param staying the entries that the shapes do not replace
     */
    public static List<Shape> applied(List<Shape> shapes, List<Shape> staying, Consumer<String> warnings) {
        Map<String, List<Shape>> taught = Lesson.byLabel(shapes.stream());
        Map<String, List<Shape>> present =
                Lesson.byLabel(staying.stream().filter(entry -> taught.containsKey(entry.labelInView())));
        Map<String, Tracing> rules = new HashMap<>();
        Map<Shape, Shape> cleaned = new HashMap<>();
        taught.forEach((label, given) -> {
            List<Shape> kept = present.getOrDefault(label, List.of());
            Tracing stated = withRule(given);
            Tracing rule = stated.glints() > 0 ? stated : withRule(kept);
            if (rule.glints() == 0 && kept.isEmpty()) {
                Learned learned = learned(given);
                rule = rule.withGlints(learned.rule);
                cleaned.putAll(learned.cleaned);
                if (rule.glints() > 0) {
                    warnings.accept(String.format(
                            Locale.ROOT,
                            "the samples of %s have glints, so its holes count only if they are large and round, or above %.2g%% of its area%s",
                            label,
                            100 * rule.glints(),
                            learned.outgrown
                                    ? ". Larger glints could be taken for its real holes, and parts with those are turned away: soften the light"
                                    : ""));
                }
            }
            rules.put(label, rule);
        });
        return shapes.stream()
                .map(shape -> ruled(cleaned.getOrDefault(shape, shape), requireNonNull(rules.get(shape.labelInView()))))
                .toList();
    }

    private static Tracing withRule(List<Shape> samples) {
        return samples.stream()
                .map(sample -> sample.teaching().tracing())
                .filter(Objects::nonNull)
                .filter(tracing -> tracing.glints() > 0)
                .findFirst()
                .orElse(Tracing.PLAIN);
    }

    /** A drawing has no glints. A trace that comes without its photo has been traced as its fellows were. */
    private static Shape ruled(Shape shape, Tracing rule) {
        if (rule.glints() == 0 || !Fitter.isTrace(shape)) {
            return shape;
        }
        Tracing own = Objects.requireNonNullElse(shape.teaching().tracing(), rule);
        return Glints.without(rule.glints(), shape, Silhouette.of(shape))
                .withTeaching(shape.teaching().withTracing(own.withGlints(rule.glints())));
    }

    private static Learned learned(List<Shape> given) {
        List<Shape> frontLit = given.stream()
                .filter(shape -> shape.teaching().tracing() != null
                        && shape.teaching().tracing().isFrontLit())
                .toList();
        Set<String> specks = Specks.among(frontLit);
        List<Sample> samples = frontLit.stream()
                .filter(shape -> !specks.contains(shape.id()))
                .map(Sample::of)
                .toList();
        double largestGlint = 0;
        double smallestHole = Double.MAX_VALUE;
        int glinting = 0;
        boolean plainlyGlinting = false;
        Map<Shape, Shape> cleaned = new HashMap<>();
        for (Sample sample : samples) {
            List<Sample> fellows = samples.stream()
                    .filter(other -> !other.shape.id().equals(sample.shape.id()) || !other.equals(sample))
                    .filter(other -> ratio(other.area(), sample.area()) <= SAME_FORM)
                    .limit(MOST_SAMPLES)
                    .toList();
            boolean ragged = sample.holes.stream().filter(Hole::ragged).count() >= RAGGED_HOLES;
            Map<Boolean, List<Hole>> real = sample.holes.stream()
                    .collect(Collectors.partitioningBy(hole -> hole.bore || isReal(hole, ragged, fellows)));
            List<Hole> holes = requireNonNull(real.get(true));
            for (Hole hole : holes) {
                smallestHole = hole.bore ? smallestHole : Math.min(smallestHole, hole.share);
            }
            List<Hole> glints = requireNonNull(real.get(false));
            for (Hole glint : glints) {
                largestGlint = Math.max(largestGlint, glint.share);
            }
            if (!glints.isEmpty()) {
                glinting++;
                plainlyGlinting |= ragged;
                cleaned.put(
                        sample.shape,
                        sample.shape.withRings(
                                sample.outline, holes.stream().map(Hole::ring).toList()));
            }
        }
        if (!plainlyGlinting && glinting < Math.max(2, GLINTING * samples.size())) {
            return new Learned(0, false, Map.of());
        }
        // Powers of two keep the rules of a gallery few, and each costs a part with glints a decision.
        double rule = Math.min(
                LARGEST_RULE, Math.min(2 * powerBelow(MARGIN * largestGlint), powerBelow(smallestHole / MARGIN)));
        return new Learned(rule, largestGlint >= rule, cleaned);
    }

    /** {@code fellows} lie as its sample does. They share some glints by chance, so a hole must look made, or come back exactly. */
    private static boolean isReal(Hole hole, boolean amongRagged, List<Sample> fellows) {
        List<Sample> pierced =
                fellows.stream().filter(other -> !other.holes.isEmpty()).toList();
        boolean doubtful = amongRagged || (!hole.looksMade() && pierced.size() < fellows.size());
        if (doubtful && pierced.size() < RAGGED_HOLES && hole.share < LEAST_LONE_HOLE) {
            return false;
        }
        if (pierced.isEmpty()) {
            return fellows.size() < 2 && (!amongRagged || hole.looksMade());
        }
        long alike = pierced.stream()
                .filter(other -> other.holes.stream().limit(MOST_HOLES).anyMatch(hole::isLike))
                .count();
        return alike >= STEADY * pierced.size();
    }

    private static double powerBelow(double value) {
        return Math.scalb(1.0, Math.getExponent(value));
    }

    private static double ratio(double one, double other) {
        return Math.max(one / other, other / one);
    }
}
