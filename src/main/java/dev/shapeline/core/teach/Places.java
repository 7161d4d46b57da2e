package dev.shapeline.core.teach;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.rigid.SampleMap;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.core.shape.Zone;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries measures, zones, the pick point and a stated symmetry from samples that leave a label to those that are taught in their
 * place. What the lesson states itself stands. For one thread.
 */
final class Places {
    /** Samples that are tried for each one that leaves. */
    private static final int MOST_TRIED = 8;

    private final Map<String, Shape> samples = new LinkedHashMap<>();
    private final List<Shape> stating;
    private final Set<String> measured = new HashSet<>();

    Places(List<Shape> taught) {
        taught.forEach(shape -> samples.put(shape.id(), shape));
        stating = taught.stream().filter(Places::hasAny).toList();
        stating.forEach(shape -> shape.teaching().measures().forEach(measure -> measured.add(measure.name())));
    }

    List<Shape> samples() {
        return List.copyOf(samples.values());
    }

    private static boolean hasAny(Shape shape) {
        return !shape.teaching().equals(LabelRules.of(shape));
    }

    /** Returns the names of the measures that no sample could take. */
    List<String> takeOver(Shape leaving) {
        Teaching had = leaving.teaching();
        if (!hasAny(leaving)) {
            return List.of();
        }
        Stream<String> heirs =
                Stream.concat(Stream.of(leaving.id()).filter(samples::containsKey), samples.keySet().stream());
        Optional<Heir> heir = heir(leaving, heirs);
        if (stating.stream().allMatch(shape -> shape.teaching().pickPoint() == null)) {
            heir.ifPresent(
                    one -> one.add(own -> own.pickPoint() == null ? own.withPickPoint(one.carried.pickPoint()) : own));
        }
        if (stating.stream().allMatch(shape -> shape.teaching().symmetry() == null)) {
            heir.ifPresent(one -> one.add(own -> own.symmetry() == null ? own.withSymmetry(had.symmetry()) : own));
        }
        if (stating.stream().allMatch(shape -> shape.teaching().zones().isEmpty())) {
            heir.ifPresent(one -> one.add(own -> own.zones().isEmpty() ? own.withZones(one.carried.zones()) : own));
        }
        joinMeasuresOf(leaving);
        Set<String> open = had.measures().stream().map(Measure::name).collect(Collectors.toCollection(TreeSet::new));
        open.removeAll(measured);
        heir.ifPresent(one -> open.removeAll(one.addMeasures(open)));
        return List.copyOf(open);
    }

    /** A sample that has measures is gauged by those alone, so one that states some needs the label's others too. */
    void joinMeasuresOf(Shape other) {
        Set<String> open =
                other.teaching().measures().stream().map(Measure::name).collect(Collectors.toSet());
        open.removeAll(measured);
        if (!open.isEmpty()) {
            heir(
                            other,
                            stating.stream()
                                    .filter(shape ->
                                            !shape.teaching().measures().isEmpty())
                                    .map(Shape::id))
                    .ifPresent(one -> measured.addAll(one.addMeasures(open)));
        }
    }

    /** A sample that stays, with the limits that the lesson states for its measures. With its own, it would let parts past them. */
    Shape withStatedLimits(Shape staying) {
        Teaching had = staying.teaching();
        return had.measures().stream().noneMatch(own -> measured.contains(own.name()))
                ? staying
                : stating.stream()
                        .filter(teacher -> !teacher.teaching().measures().isEmpty())
                        .limit(MOST_TRIED)
                        .filter(teacher -> SampleMap.between(teacher, staying) != null)
                        .findFirst()
                        .map(teacher -> staying.withTeaching(had.withMeasures(had.measures().stream()
                                .map(own -> limitedAs(teacher, own, LabelRules.unitRatio(teacher, staying)))
                                .toList())))
                        .orElse(staying);
    }

    private static Measure limitedAs(Shape teacher, Measure own, double unitRatio) {
        double ratio = own.kind().isLength() ? unitRatio : 1;
        return teacher.teaching().measures().stream()
                .filter(one -> one.name().equals(own.name())
                        && one.kind() == own.kind()
                        && (one.min() != null || one.max() != null))
                .findFirst()
                .map(one ->
                        new Measure(own.name(), own.kind(), own.at(), times(one.min(), ratio), times(one.max(), ratio)))
                .orElse(own);
    }

    private Optional<Heir> heir(Shape from, Stream<String> ids) {
        return ids.limit(MOST_TRIED)
                .map(id -> requireNonNull(samples.get(id)))
                .flatMap(to -> Stream.ofNullable(SampleMap.between(from, to)).map(map -> new Heir(from, to, map)))
                .findFirst();
    }

    /** A sample that another can be laid on. */
    private final class Heir {
        private final String id;

        /** What the other was taught, in this one's coordinates and units. */
        private final Teaching carried;

        Heir(Shape from, Shape to, Similarity map) {
            id = to.id();
            double ratio = LabelRules.unitRatio(from, to);
            Shape laid = from.moved(map);
            carried = laid.teaching()
                    .withZones(laid.teaching().zones().stream()
                            .map(zone -> new Zone(zone.points(), times(zone.tolerance(), ratio)))
                            .toList())
                    .withMeasures(laid.teaching().measures().stream()
                            .map(one -> new Measure(
                                    one.name(),
                                    one.kind(),
                                    one.at().stream()
                                            .map(at -> withItsHole(at, laid, to))
                                            .toList(),
                                    times(one.min(), one.kind().isLength() ? ratio : 1),
                                    times(one.max(), one.kind().isLength() ? ratio : 1)))
                            .toList());
        }

        /** Returns the names of those that the sample has afterwards. */
        Set<String> addMeasures(Set<String> names) {
            for (Measure measure : carried.measures()) {
                if (names.contains(measure.name())) {
                    add(own -> own.withMeasures(Stream.concat(own.measures().stream(), Stream.of(measure))
                            .toList()));
                }
            }
            return requireNonNull(samples.get(id)).teaching().measures().stream()
                    .map(Measure::name)
                    .collect(Collectors.toSet());
        }

        /** Changes what the sample is taught, unless it lacks the feature for that. */
        void add(UnaryOperator<Teaching> change) {
            samples.computeIfPresent(id, (same, sample) -> {
                Shape changed = sample.withTeaching(change.apply(sample.teaching()));
                try {
                    Pipeline.teachable(changed);
                    return changed;
                } catch (UnusableShapeException noSuchFeature) {
                    return sample;
                }
            });
        }
    }

    /** A place on or in a hole follows that hole, which a revised drawing may have moved or widened. */
    private static Point withItsHole(Point at, Shape laid, Shape to) {
        Ring own = Stream.concat(Stream.of(laid.outline()), laid.holes().stream())
                .min(Comparator.comparingDouble(
                        ring -> distance(at, ring, laid.holes().contains(ring))))
                .orElseThrow();
        if (own.equals(laid.outline())
                || laid.holes().size() != to.holes().size()
                || to.holes().contains(own)) {
            return at;
        }
        Point centre = own.centroid();
        Ring now = Collections.min(
                to.holes(), Comparator.comparingDouble(hole -> hole.centroid().distance(centre)));
        double growth = Math.sqrt(Math.abs(now.signedArea() / own.signedArea()));
        return new Point(
                now.centroid().x() + growth * (at.x() - centre.x()),
                now.centroid().y() + growth * (at.y() - centre.y()));
    }

    private static double distance(Point at, Ring ring, boolean isHole) {
        EdgeIndex.Cursor cursor = EdgeIndex.of(List.of(ring), false).cursor();
        cursor.settle(at.x(), at.y());
        return isHole && ring.contains(at.x(), at.y()) ? 0 : Math.abs(cursor.distance);
    }

    private static @Nullable Double times(@Nullable Double limit, double ratio) {
        return limit == null ? null : Double.valueOf(limit * ratio);
    }
}
