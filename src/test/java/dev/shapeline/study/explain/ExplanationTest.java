package dev.shapeline.study.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.descriptor.Kernel;
import dev.shapeline.core.descriptor.KernelPca;
import dev.shapeline.core.descriptor.Outlines;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Silhouette;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExplanationTest {
    private static KernelPca pca(Ring outline) {
        return new KernelPca(new DescriptorSettings(60, 1, 30), Silhouette.of(Outlines.named("shape", outline)));
    }

    @ParameterizedTest
    @EnumSource
    void pageStandsAloneAndKeepsNamesAsText(Kernel kernel) {
        DescriptorSettings settings =
                new DescriptorSettings(32, 1, DescriptorSettings.BY_VARIANCE, kernel, null, null, false);
        Pipeline untaught = new Pipeline(new MatchSettings(Profile.PAPER, 1, true, settings));

        String page = Explanation.html(
                settings,
                List.of(
                        untaught.teach(Outlines.named("<script>%s", Outlines.ELL)),
                        untaught.teach(Outlines.named("nut", Outlines.polygon(6, 9)))));

        assertThat(page)
                .contains("<h1>&lt;script&gt;%s against nut</h1>", "Difference", "Component 2", "Fourier response")
                .contains("Kernel PCA for similarity", "Second: nut", "components of &lt;script&gt;", ">pushed<")
                .doesNotContain("<script", "src=", "href=", "NaN");
    }

    @Test
    void componentsOfACircleHaveOneFrequencyEach() {
        KernelPca circle = pca(Outlines.polygon(60, 1));

        for (int k = 0; k < 20; k++) {
            int cycles = k / 2 + 1;
            assertThat(new Perturbation(circle, k).response()[cycles]).isCloseTo(1, within(1e-9));
        }
    }

    @Test
    void higherComponentsCarryHigherFrequencies() {
        KernelPca blob = pca(Outlines.blob(1));

        assertThat(Stream.of(0, 4, 10, 20, 40).map(k -> new Perturbation(blob, k).meanFrequency()))
                .isSorted();
    }

    @Test
    void radiusChangesInProportionToTheProjection() {
        KernelPca circle = pca(Outlines.polygon(60, 1));
        Ring pushed = new Perturbation(circle, 6).outline();
        double[] projections = circle.projections(6);
        double largest = Arrays.stream(projections).map(Math::abs).max().orElseThrow();
        for (int i = 0; i < pushed.size(); i++) {
            assertThat(Math.hypot(pushed.x(i), pushed.y(i)))
                    .isCloseTo(1 + 0.16 * projections[i] / largest, within(1e-9));
        }
    }

    @Test
    void aThinRodIsPushedVisiblyOffItsOutline() {
        KernelPca rod = pca(Ring.of(0, 0, 100, 0, 100, 3, 0, 3));
        Ring outline = rod.samples();
        double length = outline.perimeter() / 2;
        for (int k : new int[] {2, 9, 29}) {
            Ring pushed = new Perturbation(rod, k).outline();
            assertThat(IntStream.range(0, pushed.size())
                            .mapToDouble(i -> Math.abs(pushed.y(i) - outline.y(i)))
                            .max()
                            .orElseThrow())
                    .isGreaterThan(0.04 * length);
        }
    }

    @Test
    void levelCurveCutsACellWhereTheFunctionHasThatValue() {
        assertThat(LevelCurves.cuts(new double[][] {{0, 4}, {0, 2}}, 0, 0, 1)).containsExactly(0.25, 0, 0.5, 1);
    }
}
