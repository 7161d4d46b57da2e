package dev.shapeline.core.shape;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.testing.Samples;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PixelGridTest {
    /** A blade with 80 teeth of one profile, given as the x and y of its vertices. */
    private static Shape blade(double... tooth) {
        double pitch = tooth[tooth.length - 2] + 1;
        DoubleStream teeth = IntStream.range(0, 80 * tooth.length)
                .mapToDouble(i -> tooth[i % tooth.length] + (i % 2 == 0 ? pitch * Math.floorDiv(i, tooth.length) : 0));
        return Shape.of(
                "blade",
                null,
                Ring.of(DoubleStream.concat(teeth, DoubleStream.of(80 * pitch, 0, 80 * pitch, -8, 0, -8))
                        .toArray()));
    }

    @Test
    void aSawACombAndARackAreNotTraces() {
        for (Shape blade : List.of(blade(0, 0, 1, 1), blade(0, 0, 0, 1, 1, 1, 1, 0), blade(0, 0, 1, 1, 2, 1, 3, 0))) {
            assertThat(Silhouette.of(blade.moved(Similarity.of(20, 33, 5, 5, false)))
                            .grid())
                    .isEqualTo(PixelGrid.NONE);
        }
    }

    @Test
    void aStatedGridWinsAndIsCarriedThroughAMove() {
        Shape traced = new SimulatedCamera(1).shoot(Samples.ELL);
        Shape smooth = Samples.ELL.withGrid(new PixelGrid(0.5, 0.25));

        assertThat(Silhouette.of(traced).grid()).isEqualTo(PixelGrid.PIXEL_CENTRES);
        assertThat(Silhouette.of(traced.withGrid(PixelGrid.NONE)).grid()).isEqualTo(PixelGrid.NONE);
        assertThat(Silhouette.of(smooth.moved(Similarity.of(4, 0, 0, 0, true))).grid())
                .isEqualTo(new PixelGrid(2, 1));
    }

    @Test
    void aGridThatMakesNoSenseIsRefused() {
        for (PixelGrid grid : List.of(
                new PixelGrid(-1, 0), new PixelGrid(1, 2), new PixelGrid(Double.NaN, 0), new PixelGrid(500, 0))) {
            assertThatThrownBy(() -> Silhouette.of(Samples.ELL.withGrid(grid))).hasMessageContaining("pixelGrid");
        }
    }
}
