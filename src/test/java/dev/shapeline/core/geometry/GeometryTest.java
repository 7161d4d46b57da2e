package dev.shapeline.core.geometry;

import static dev.shapeline.core.geometry.Rings.ELL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class GeometryTest {
    @Test
    void resamplesAtEqualStepsOfArcLength() {
        assertThat(Ring.of(0, 0, 1, 0, 1, 0, 30, 0, 30, 10, 0, 10).resample(4))
                .isEqualTo(Ring.of(0, 0, 20, 0, 30, 10, 10, 10));
    }

    @Test
    void aPoseMirrorsInXAndThenTurnsXTowardsY() {
        Point moved = Similarity.of(2, 90, 100, 0, true).apply(new Point(1, 0));
        assertThat(moved.distance(new Point(100, -2))).isLessThan(1e-12);
    }

    @Property(tries = 50, seed = "1")
    void similaritiesComposeInvertAndAreRecovered(@ForAll long seed, @ForAll boolean first, @ForAll boolean second) {
        SplittableRandom random = new SplittableRandom(seed);
        Similarity one = Similarity.of(3, random.nextDouble(360), 5, -7, first);
        Similarity other = Similarity.of(0.5, random.nextDouble(360), -2, 9, second);
        Ring twice = ELL.moved(one).moved(other);

        assertThat(ELL.moved(one.then(other)).toArray()).containsExactly(twice.toArray(), within(1e-9));
        assertThat(ELL.moved(one).moved(one.inverse()).toArray()).containsExactly(ELL.toArray(), within(1e-9));
        assertThat(ELL.moved(Similarity.fit(ELL, twice, first != second)).toArray())
                .containsExactly(twice.toArray(), within(1e-9));
    }

    @Property(tries = 20, seed = "2")
    void theFftIsTheDefiningSum(@ForAll long seed, @ForAll @IntRange(min = 2, max = 8) int power) {
        int n = 1 << power;
        double[] x = new SplittableRandom(seed).doubles(n).toArray();
        double[] y = new SplittableRandom(seed + 1).doubles(n).toArray();
        double[] re = x.clone();
        double[] im = y.clone();
        new Fft(n).forward(re, im);
        for (int k = 0; k < n; k++) {
            Point sum = new Point(0, 0);
            for (int j = 0; j < n; j++) {
                sum = Similarity.of(1, -360.0 * k * j / n, sum.x(), sum.y(), false)
                        .apply(new Point(x[j], y[j]));
            }
            assertThat(sum.distance(new Point(re[k], im[k]))).isLessThan(1e-9);
        }
        new Fft(n).inverse(re, im);
        assertThat(re[1] / n).isCloseTo(x[1], within(1e-12));
    }
}
