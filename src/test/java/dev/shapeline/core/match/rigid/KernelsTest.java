package dev.shapeline.core.match.rigid;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.descriptor.PolarSignature;
import dev.shapeline.core.descriptor.Rotations;
import dev.shapeline.core.geometry.EdgeIndex;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.fit.ArcSampler;
import dev.shapeline.core.match.fit.ArcTable;
import dev.shapeline.core.match.fit.Arcs;
import dev.shapeline.core.match.fit.KdTree;
import dev.shapeline.core.match.fit.Quarters;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.NearestMap;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.study.simulate.Catalogue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.LineSegment;

/** Each tuned routine against its plain twin. */
class KernelsTest {
    @Property(tries = 30, seed = "1")
    void edgesFindTheNearestAsAScanDoes(@ForAll long seed) {
        Boundary boundary = new Boundary(Silhouette.of(Catalogue.parts(1, seed).get(0)));
        EdgeIndex.Cursor cursor = boundary.edges(true).cursor();
        SplittableRandom random = new SplittableRandom(seed);
        for (int i = 0; i < 500; i++) {
            Coordinate point = new Coordinate(random.nextDouble(-1.4, 1.4), random.nextDouble(-1.4, 1.4));
            double least = Double.POSITIVE_INFINITY;
            for (Ring ring : boundary.rings) {
                for (int a = 0, b = ring.size() - 1; a < ring.size(); b = a++) {
                    least = Math.min(
                            least, new LineSegment(ring.x(a), ring.y(a), ring.x(b), ring.y(b)).distance(point));
                }
            }
            // Near an edge a guided jump is exact. Farther off, within the guide, it errs by at most a cell's diagonal.
            cursor.jump(point.x, point.y);
            assertThat(Math.abs(cursor.distance)).isBetween(least - 1e-9, least + (least < 0.03 ? 1e-9 : 0.15));
            cursor.settle(point.x, point.y);
            assertThat(Math.abs(cursor.distance)).isCloseTo(least, within(1e-9));
        }
    }

    @Property(tries = 30, seed = "2")
    void theTreeGivesEveryPointInTheOrderOfAScan(@ForAll long seed, @ForAll @IntRange(max = 400) int count) {
        SplittableRandom random = new SplittableRandom(seed);
        float[][] points = new float[count + 1][5];
        for (float[] point : points) {
            for (int d = 0; d < point.length; d++) {
                point[d] = d == 0 && random.nextInt(4) == 0 ? Float.NaN : random.nextInt(-4, 5);
            }
        }
        float[] probe = points[count];
        double[] distances = new double[count];
        for (int i = 0; i < count; i++) {
            for (int d = 0; d < probe.length; d++) {
                distances[i] += Float.isNaN(points[i][d] + probe[d]) ? 0 : Math.pow(points[i][d] - probe[d], 2);
            }
        }

        KdTree tree = new KdTree(Arrays.copyOf(points, count));
        List<Integer> near = new ArrayList<>();
        tree.within(probe, 5, near::add);
        assertThat(near)
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, count)
                        .filter(i -> distances[i] <= 25)
                        .boxed()
                        .toList());

        KdTree.Order order = tree.nearest(probe);
        double[] given = new double[count];
        for (int i = 0; i < count; i++) {
            assertThat(order.hasNext()).isTrue();
            given[i] = distances[order.next()];
        }
        Arrays.sort(distances);
        assertThat(given).isEqualTo(distances);
        assertThat(order.hasNext()).isFalse();
    }

    @Property(tries = 5, seed = "8")
    void aLargeTreeGivesEveryPointOnceAndNoneBeforeOneUnderHalfAsFar(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        float[][] points = Stream.generate(
                        () -> new float[] {random.nextFloat(), random.nextFloat(), random.nextFloat()})
                .limit(2 * KdTree.MOST_IN_EXACT_ORDER)
                .toArray(float[][]::new);
        float[] probe = {0.3f, 0.5f, 0.9f};

        KdTree.Order order = new KdTree(points).nearest(probe);
        List<Integer> given = new ArrayList<>();
        double farthest = 0;
        while (order.hasNext()) {
            int index = order.next();
            double distance = Math.sqrt(KdTree.squaredDistance(probe, points[index], 0));
            assertThat(distance).isGreaterThanOrEqualTo(farthest / 2);
            farthest = Math.max(farthest, distance);
            given.add(index);
        }
        assertThat(given).hasSize(points.length).doesNotHaveDuplicates();
    }

    @Property(tries = 30, seed = "3")
    void theCorrelationFindsATurnAndItsBandsIgnoreIt(@ForAll long seed, @ForAll boolean mirrored) {
        Shape part = Shape.of("p", null, Rings.ELL, Rings.circle(10, 30, 4));
        Similarity turn = Similarity.of(1, new SplittableRandom(seed).nextDouble(360), 0, 0, mirrored);
        PolarSignature before = signature(part);
        PolarSignature after = signature(part.moved(turn));

        Rotations rotations = new Rotations(before, after);
        Similarity found =
                rotations.turns(mirrored, Double.POSITIVE_INFINITY, 1).get(0).move();
        assertThat(Math.IEEEremainder(found.rotationDeg() - turn.rotationDeg(), 360))
                .isBetween(-0.1, 0.1);
        assertThat(rotations.gap(mirrored)).isLessThan(0.1 * rotations.gap(!mirrored));

        float[] one = new float[PolarSignature.BANDS];
        float[] other = new float[PolarSignature.BANDS];
        before.bands(one, 0);
        after.bands(other, 0);
        assertThat(other).containsExactly(one, within(0.01f));
    }

    @Property(tries = 20, seed = "4")
    void theMapGivesASampleWithinACellOrTwoOfTheNearest(@ForAll long seed) {
        Boundary boundary = new Boundary(Silhouette.of(Catalogue.parts(1, seed).get(0)));
        NearestMap map = new NearestMap(boundary);
        SplittableRandom random = new SplittableRandom(seed);
        for (int k = 0; k < 200; k++) {
            int one = random.nextInt(boundary.x.length);
            int other = random.nextInt(boundary.x.length);
            double x = (boundary.x[one] + boundary.x[other]) / 2;
            double y = (boundary.y[one] + boundary.y[other]) / 2;
            IntToDoubleFunction distance = i -> Math.hypot(boundary.x[i] - x, boundary.y[i] - y);
            double least = IntStream.range(0, boundary.x.length)
                    .mapToDouble(distance)
                    .min()
                    .orElseThrow();

            assertThat(distance.applyAsDouble(map.sampleNear(x, y))).isBetween(least, least + boundary.diameter() / 32);
        }
    }

    @Property(tries = 30, seed = "5")
    void theTableFindsTheStretchThatAScanOfBothHandsDoes(@ForAll long seed) {
        List<Ring> outlines = Catalogue.parts(2, seed).stream()
                .map(part -> Arcs.smoothed(new Boundary(Silhouette.of(part))))
                .toList();
        Ring seen = outlines.get(0);
        Arcs wanted = new Arcs(outlines.get(1), 16, Quarters.SPAN);
        ArcTable table = new ArcTable();
        ArcSampler sampler = new ArcSampler(seen, Quarters.SPAN, 240);
        IntStream.range(0, sampler.count()).forEach(start -> table.add(sampler, start, start));
        List<Arcs> hands = Stream.of(
                        seen, seen.moved(Similarity.of(1, 0, 0, 0, true)).reversed())
                .map(ring -> new Arcs(ring, sampler.count(), Quarters.SPAN))
                .toList();
        float[] sought = new float[ArcSampler.ROW];
        float[] row = new float[ArcSampler.ROW];
        for (int arc = 0; arc < wanted.count(); arc++) {
            double best = -1;
            wanted.read(arc, sought);
            for (Arcs hand : hands) {
                for (int start = 0; start < hand.count(); start++) {
                    hand.read(start, row);
                    double cosine = 0;
                    for (int d = ArcSampler.FRAME; d < ArcSampler.ROW; d++) {
                        cosine += row[d] * sought[d];
                    }
                    best = Math.max(best, cosine);
                }
            }

            assertThat(requireNonNull(table.bestFor(wanted, arc, best - 1e-3)).score())
                    .isCloseTo(best, within(1e-4));
            assertThat(table.bestFor(wanted, arc, best + 1e-3)).isNull();
        }
    }

    private static PolarSignature signature(Shape shape) {
        return new PolarSignature(new Boundary(Silhouette.of(shape)), Similarity.IDENTITY);
    }
}
