package dev.shapeline.core.descriptor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Silhouette;
import java.util.Arrays;
import java.util.Random;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the tuned solver equal to EJML, its plain twin. */
class EigensolverTest {
    static Stream<Named<Ring>> awkwardSamples() {
        return Stream.of(
                Named.of("circle: every eigenvalue twice", Outlines.polygon(256, 1)),
                Named.of("square", Outlines.polygon(4, 1).resample(256)),
                Named.of("needle", Ring.of(0, 0, 1, 0, 1, 1e-9, 0, 1e-9).resample(255)),
                Named.of("every point twice", Ring.of(0, 0, 1, 0).resample(64)),
                Named.of("one far point", Ring.of(0, 0, 1, 0, 1, 1, 0, 1, 2, 2, 3, 1, 0, 3, 5, 5, 1e9, 0)),
                Named.of("tiny", Outlines.polygon(5, 1e-120).resample(33)),
                Named.of("one place", Ring.of(new double[32])));
    }

    @ParameterizedTest
    @MethodSource("awkwardSamples")
    void spectraAgree(Ring samples) {
        Silhouette noHoles = Silhouette.of(Outlines.named("ell", Outlines.ELL));
        DescriptorSettings usual = new DescriptorSettings(samples.size(), 1, DescriptorSettings.BY_VARIANCE);
        Stream.of(
                        usual,
                        new DescriptorSettings(samples.size(), 0.01, usual.dimensions()),
                        new DescriptorSettings(samples.size(), 1.99, usual.dimensions()),
                        new DescriptorSettings(samples.size(), 1, 2, Kernel.LINEAR, null, null, false),
                        new DescriptorSettings(samples.size(), 1, 7, Kernel.GAUSSIAN, null, null, false))
                .forEach(settings -> assertThat(new Descriptor(settings).spectrum(samples, noHoles))
                        .as(settings.text())
                        .containsExactly(
                                new Descriptor(settings, Eigensolver.EJML).spectrum(samples, noHoles), within(1e-11)));
    }

    @Test
    void structuredMatricesAgree() {
        agree(1, (i, j) -> 3);
        agree(9, (i, j) -> 1);
        agree(9, (i, j) -> i.equals(j) ? i % 3 : 0);
        agree(10, (i, j) -> i - j == 1 ? 1 : 0);
        agree(21, (i, j) -> i.equals(j) ? Math.abs(i - 10) : i - j == 1 ? 1 : 0);
        agree(30, (i, j) -> 1.0 / (i + j + 1));
        agree(30, (i, j) -> Math.pow(10, -i - j));
        agree(12, (i, j) -> i / 4 == j / 4 ? i + j : 0);
    }

    @Property(tries = 200, seed = "3")
    void randomMatricesAgree(
            @ForAll @IntRange(min = 1, max = 40) int size,
            @ForAll long seed,
            @ForAll @IntRange(min = 1, max = 12) int sparseness) {
        Random random = new Random(seed);
        agree(size, (i, j) -> random.nextInt(sparseness) == 0 ? random.nextInt(9) - 4 : 0);
    }

    /** Replay compares answers for equality. The runs are enough to pass from the interpreter to vectorised code. */
    @Test
    void everyRunGivesTheBitsThatWereReleased() {
        Descriptor descriptor = new Descriptor(new DescriptorSettings(64, 1, 63));
        Silhouette ell = Silhouette.of(Outlines.named("ell", Outlines.ELL));
        Ring samples = Ring.ofPrefix(Outlines.blob(1).toArray(), 64);

        for (int run = 0; run < 2_000; run++) {
            assertThat(Arrays.hashCode(descriptor.spectrum(samples, ell))).isEqualTo(1239699091);
        }
    }

    private static void agree(int size, ToDoubleBiFunction<Integer, Integer> lowerTriangle) {
        double[][] matrix = new double[size][size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                matrix[i][j] = lowerTriangle.applyAsDouble(i, j);
                matrix[j][i] = matrix[i][j];
            }
        }
        double[] plain = Eigensolver.EJML.eigenvalues(matrix);
        assertThat(Eigensolver.TUNED.eigenvalues(matrix)).containsExactly(plain, within(1e-10));
    }
}
