package dev.shapeline.core.descriptor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class GeodesicTest {
    /** The tops of a U's arms are in line, where rounding decides on which side of a chord a vertex lies. */
    @Property(tries = 100, seed = "4")
    void pathGoesRoundAConcavityAtEveryAngle(@ForAll @DoubleRange(max = 360) double degrees) {
        Ring u = Ring.of(0, 0, 1, 0, 1, 3, 2, 3, 2, 0, 3, 0, 3, 4, 0, 4)
                .resample(40)
                .moved(Similarity.of(1, degrees, 0, 0, false));

        double[][] distances = InnerDistance.between(u, List.of());

        assertThat(distances[0][18]).isCloseTo(2 * Math.sqrt(10) + 1, within(1e-9));
        assertThat(distances[1][17]).isCloseTo(2 * Math.sqrt(9.25) + 1, within(1e-9));
    }

    @Test
    void pathIsStraightInAConvexShapeAndGoesRoundAHole() {
        Ring disc = Outlines.polygon(128, 2);

        assertThat(InnerDistance.between(disc, List.of())[0])
                .containsExactly(InnerDistance.straight(disc)[0], within(1e-9));
        assertThat(InnerDistance.between(disc, List.of(Outlines.polygon(64, 1)))[0][64])
                .isCloseTo(2 * Math.sqrt(3) + Math.PI / 3, within(0.01));
    }

    @Test
    void geodesicKernelNamesHingedPartsThatTheEuclideanOneConfuses() {
        assertThat(namedFromOneOpening(Kernel.GEODESIC)).isGreaterThan(namedFromOneOpening(Kernel.TRIANGULAR) + 0.3);
    }

    private static double namedFromOneOpening(Kernel kernel) {
        int openings = 7;
        List<Shape> tools = HingedParts.generate(openings, 2);
        Descriptor descriptor = new Descriptor(new DescriptorSettings(128, 1, 60, kernel, null, null, false));
        List<double[]> forms = tools.stream()
                .map(tool -> Descriptor.logForm(descriptor.spectrum(Silhouette.of(tool))))
                .toList();
        return IntStream.range(0, tools.size())
                .filter(asked -> asked % openings > 0)
                .map(asked -> IntStream.range(0, tools.size() / openings)
                                        .boxed()
                                        .min(Comparator.comparingDouble(tool ->
                                                Vectors.squaredDistance(forms.get(asked), forms.get(tool * openings))))
                                        .orElseThrow()
                                == asked / openings
                        ? 1
                        : 0)
                .average()
                .orElseThrow();
    }
}
