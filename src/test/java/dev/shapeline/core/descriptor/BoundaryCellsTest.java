package dev.shapeline.core.descriptor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.study.simulate.Catalogue;
import dev.shapeline.study.simulate.SimulatedCamera;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BoundaryCellsTest {
    private static final Pipeline PARTS = new Pipeline(MatchSettings.of(Profile.PARTS));

    private static double distance(Shape one, Shape other) {
        return Math.sqrt(Vectors.squaredDistance(
                Descriptor.logForm(PARTS.teach(one).spectrum()),
                Descriptor.logForm(PARTS.teach(other).spectrum())));
    }

    @Property(tries = 30, seed = "1")
    void aCameraViewHasTheSpectrumAndTheSizeOfItsDrawing(@ForAll long seed) {
        Shape part = Catalogue.parts(1, seed).get(0);
        Shape view = new SimulatedCamera(seed).shoot(part);

        assertThat(distance(part, view)).isLessThan(0.03);
        assertThat(PARTS.teach(view).logSize()).isCloseTo(PARTS.teach(part).logSize(), within(0.015));
    }

    @Test
    void aBoreAndASizeShow() {
        Shape washer = Shape.of("washer", null, Rings.circle(0, 0, 10), Rings.circle(0, 0, 5));

        assertThat(distance(washer, Shape.of("wide", null, Rings.circle(0, 0, 10), Rings.circle(0, 0, 6))))
                .isGreaterThan(0.05);
        assertThat(PARTS.teach(washer).logSize()).isNaN();
        assertThat(PARTS.teach(washer.withMmPerUnit(2.0)).logSize()
                        - PARTS.teach(washer.withMmPerUnit(1.0)).logSize())
                .isCloseTo(Math.log(2), within(1e-9));
    }

    @Test
    void aSieveHasFewCellsAndTurnsWithoutChange() {
        Ring[] holes = IntStream.range(0, 1900)
                .mapToObj(i -> Rings.circle(10 + i % 50 * 10, 10 + Math.floorDiv(i, 50) * 10, 2)
                        .resample(16))
                .toArray(Ring[]::new);
        Shape sieve = Shape.of("sieve", null, Rings.box(0, 0, 510, 390), holes);

        assertThat(new BoundaryCells(new Boundary(Silhouette.of(sieve)), 32).gram(1).length)
                .isLessThan(80);
        assertThat(distance(sieve, sieve.moved(Similarity.of(2, 37, 0, 0, true))))
                .isLessThan(0.02);
    }

    @Test
    void aModelOfOutlinesKeepsItsDescriptor() {
        DescriptorSettings outline = PARTS.settings().descriptor().overAllBoundaries(false);
        Model model = new LinearModel(outline, "lda", new double[][] {{0, 1, 2, 3}});
        Specimen washer = PARTS.teach(Shape.of("washer", null, Rings.ELL, Rings.circle(10, 25, 5)));

        ModelFormat.requireCompatible(model, PARTS.settings().descriptor());
        assertThat(model.project(washer))
                .isEqualTo(model.project(new Descriptor(outline).spectrum(washer.silhouette())))
                .isNotEqualTo(model.project(washer.spectrum()));
    }
}
