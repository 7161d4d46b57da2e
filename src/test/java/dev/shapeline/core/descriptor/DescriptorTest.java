package dev.shapeline.core.descriptor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Silhouette;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DescriptorTest {
    private static double[] spectrum(DescriptorSettings settings, Ring outline) {
        return new Descriptor(settings).spectrum(Silhouette.of(Outlines.named("shape", outline)));
    }

    private static DescriptorSettings settings(Kernel kernel, @Nullable Double sigma, @Nullable Long seed) {
        return new DescriptorSettings(48, 1, DescriptorSettings.BY_VARIANCE, kernel, sigma, seed, false);
    }

    /** The Gram matrix is circulant, so its eigenvalues come in pairs, one for each frequency m. */
    @ParameterizedTest
    @EnumSource
    void circleHasItsClosedFormSpectrum(Eigensolver solver) {
        int n = 256;
        double[] spectrum = new Descriptor(new DescriptorSettings(n, 1, 100), solver)
                .spectrum(Silhouette.of(Outlines.named("circle", Outlines.polygon(n, 7))));

        for (int k = 0; k < 100; k++) {
            int m = k / 2 + 1;
            double exact = (Math.cos(Math.PI / n) - Math.cos(2 * Math.PI / n))
                    / (Math.cos(Math.PI / n) - Math.cos(2 * Math.PI * m / n));
            assertThat(spectrum[k]).isCloseTo(exact, within(1e-12));
            assertThat(spectrum[k] * (4 * m * m - 1) / 3).isCloseTo(1, within(0.15));
        }
    }

    @Property(tries = 60, seed = "1")
    void spectrumIgnoresPoseSizeStartDirectionAndDensity(
            @ForAll Kernel kernel,
            @ForAll @IntRange(max = 999) int shape,
            @ForAll @IntRange(min = -6, max = 6) int magnitude,
            @ForAll @DoubleRange(max = 360) double degrees,
            @ForAll @IntRange(max = 179) int start,
            @ForAll boolean mirrored) {
        Ring blob = Outlines.blob(shape);
        double scale = Math.pow(10, magnitude);
        Ring moved = withMidpoints(blob.startingAt(start).reversed())
                .moved(Similarity.of(scale, degrees, 300 * scale, -50 * scale, mirrored));

        DescriptorSettings settings = settings(kernel, null, null);
        assertThat(spectrum(settings, moved)).containsExactly(spectrum(settings, blob), within(1e-9));
    }

    @Property(tries = 40, seed = "2")
    void spectrumFallsFromOneAndHasTheStatedLength(
            @ForAll Kernel kernel, @ForAll @IntRange(min = 3, max = 40) int sides, @ForAll boolean random) {
        DescriptorSettings settings = settings(kernel, null, random ? 5L : null);
        double[] spectrum = spectrum(settings, Outlines.polygon(sides, 1));

        assertThat(spectrum).hasSize(settings.length()).startsWith(1);
        for (int k = 1; k < spectrum.length; k++) {
            assertThat(spectrum[k]).isBetween(0.0, spectrum[k - 1]);
        }
    }

    @Test
    void linearKernelGivesTheRatioOfTheVariancesAlongAndAcross() {
        // Round a 3 by 1 rectangle the variances are 9/8 and 5/24.
        double[] spectrum = spectrum(
                new DescriptorSettings(512, 1, 2, Kernel.LINEAR, null, null, false), Ring.of(0, 0, 3, 0, 3, 1, 0, 1));

        assertThat(spectrum).containsExactly(new double[] {1, 5.0 / 27}, within(1e-4));
    }

    @Test
    void exponentNearTwoApproachesTheLinearKernel() {
        double[] nearlyLinear = spectrum(new DescriptorSettings(48, 1.9999, 3), Outlines.ELL);

        assertThat(nearlyLinear)
                .containsExactly(
                        Arrays.copyOf(spectrum(settings(Kernel.LINEAR, null, null), Outlines.ELL), 3), within(1e-3));
    }

    @Test
    void gaussianKernelOfAFixedWidthChangesWithScale() {
        DescriptorSettings fixed = settings(Kernel.GAUSSIAN, 20.0, null);
        Ring larger = Outlines.ELL.moved(Similarity.of(4, 0, 0, 0, false));

        assertThat(spectrum(fixed, larger)[5]).isGreaterThan(10 * spectrum(fixed, Outlines.ELL)[5]);
    }

    @Test
    void randomSamplingDependsOnlyOnItsSeed() {
        double[] first = spectrum(settings(Kernel.TRIANGULAR, null, 1L), Outlines.ELL);

        assertThat(spectrum(settings(Kernel.TRIANGULAR, null, 1L), Outlines.ELL))
                .isEqualTo(first);
        assertThat(spectrum(settings(Kernel.TRIANGULAR, null, 2L), Outlines.ELL))
                .isNotEqualTo(first);
    }

    @Test
    void varianceCriterionIsAveragedOverTheGallery() {
        double[][] gallery = {{1, 0.5, 0.001, 0, 0}, {1, 0.5, 0.5, 0.5, 0.001}};

        assertThat(settings(Kernel.TRIANGULAR, null, null).compared(gallery)).isEqualTo(3);
    }

    @Test
    void projectionOfASampleIsTheSameByEitherRoute() {
        KernelPca pca =
                new KernelPca(new DescriptorSettings(48, 1.5, 10), Silhouette.of(Outlines.named("ell", Outlines.ELL)));

        double[] projected = pca.project(pca.samples().point(7), 6);

        for (int k = 0; k < projected.length; k++) {
            assertThat(projected[k]).isCloseTo(pca.projections(k)[7], within(1e-9));
        }
    }

    private static Ring withMidpoints(Ring ring) {
        double[] xy = new double[4 * ring.size()];
        for (int i = 0; i < ring.size(); i++) {
            int next = (i + 1) % ring.size();
            xy[4 * i] = ring.x(i);
            xy[4 * i + 1] = ring.y(i);
            xy[4 * i + 2] = (ring.x(i) + ring.x(next)) / 2;
            xy[4 * i + 3] = (ring.y(i) + ring.y(next)) / 2;
        }
        return Ring.of(xy);
    }
}
