package dev.shapeline.core.match.elastic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.profile.Nearest;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class KernelsTest {
    private static final List<Signature> SIGNATURES =
            Leaves.gallery(20, 2).stream().map(KernelsTest::signature).toList();

    /** Enough tries and lanes for the compiler to vectorise the loops on the way. */
    @Property(tries = 40, seed = "1")
    void warpLanesGiveTheBitsOfThePlainWarp(@ForAll long seed, @ForAll @IntRange(min = 1, max = 90) int lanes) {
        Random random = new Random(seed);
        Signature query = SIGNATURES.get(random.nextInt(SIGNATURES.size()));
        Signature[] entries = random.ints(lanes, 0, SIGNATURES.size())
                .mapToObj(SIGNATURES::get)
                .toArray(Signature[]::new);
        int[] starts = random.ints(lanes, 0, Signature.SPOTS).toArray();

        float[] distances = WarpLanes.distances(query, entries, starts);

        for (int lane = 0; lane < lanes; lane++) {
            assertThat(distances[lane]).isEqualTo(new Warp(query, entries[lane], starts[lane]).distance());
        }
    }

    @Property(tries = 20, seed = "2")
    void correlatorLanesAgreeWithThePlainCorrelation(@ForAll @IntRange(min = 20, max = 999) int kind) {
        Probe probe = Probe.of(signature(Leaves.specimen(kind, 0)));

        double[] distances = new Correlator(SIGNATURES).distances(probe);

        for (int lane = 0; lane < distances.length; lane++) {
            Signature entry = SIGNATURES.get(lane);
            float[] upright = Correlator.correlation(probe.upright(), entry);
            float[] mirrored = Correlator.correlation(probe.mirrored(), entry);
            double best = IntStream.range(0, Signature.STATIONS / 2)
                    .mapToDouble(i -> Math.max(upright[2 * i], mirrored[2 * i]))
                    .max()
                    .orElseThrow();
            assertThat(distances[lane])
                    .isCloseTo(Math.sqrt(probe.upright().energy() + entry.energy() - 2 * best), within(1e-4));
        }
    }

    @Property(tries = 20, seed = "3")
    void aMirroredSignatureIsThatOfTheMirrorImage(@ForAll @IntRange(max = 999) int kind) {
        Shape leaf = Leaves.specimen(kind, 0);
        Signature derived = signature(leaf).mirrored();
        Signature measured = signature(leaf.moved(Similarity.of(3, 40, 5, 6, true)));

        assertThat(derived.features()).containsExactly(measured.features(), within(1e-3f));
        assertThat(derived.real()).containsExactly(measured.real(), within(1e-3f));
        assertThat(derived.imaginary()).containsExactly(measured.imaginary(), within(1e-3f));
    }

    @Property(tries = 11, seed = "4")
    void aWarpFindsTheDiagonalFromAnyStartWithinItsBand(
            @ForAll @IntRange(min = -Warp.BAND, max = Warp.BAND) int start) {
        Warp warp = new Warp(SIGNATURES.get(0), SIGNATURES.get(0), start * Signature.PHASES);

        assertThat(warp.distance()).isZero();
        assertThat(warp.partners())
                .isEqualTo(IntStream.range(0, Signature.STATIONS)
                        .map(i -> i * Signature.PHASES)
                        .toArray());
    }

    @Property(tries = 200, seed = "5")
    void nearestIsThePrefixOfAStableSort(
            @ForAll List<@IntRange(max = 9) Integer> values, @ForAll @IntRange(max = 12) int count) {
        int[] expected = IntStream.range(0, values.size())
                .filter(i -> i % 3 != 0)
                .boxed()
                .sorted(Comparator.comparing(values::get))
                .limit(count)
                .mapToInt(i -> i)
                .toArray();

        assertThat(Nearest.of(values.stream().mapToDouble(v -> v).toArray(), count, i -> i % 3 != 0))
                .isEqualTo(expected);
    }

    private static Signature signature(Shape shape) {
        return Signature.of(Silhouette.of(shape));
    }
}
