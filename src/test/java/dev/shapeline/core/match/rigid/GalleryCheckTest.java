package dev.shapeline.core.match.rigid;

import static dev.shapeline.core.geometry.Rings.ELL;
import static dev.shapeline.core.geometry.Rings.box;
import static dev.shapeline.core.geometry.Rings.polygon;
import static dev.shapeline.core.match.rigid.Sorter.drawing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.rigid.GalleryCheck.Finding;
import dev.shapeline.core.match.rigid.GalleryCheck.Kind;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.study.simulate.SimulatedCamera;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GalleryCheckTest {
    private static List<Finding> check(List<Shape> entries) {
        return GalleryCheck.of(new Sorter(entries).pipeline.gallery());
    }

    @Test
    void namesEachPairOnceAndLeavesDistinctPartsOut() {
        List<Finding> findings = check(List.of(
                drawing("left", ELL),
                drawing("right", ELL.moved(Similarity.of(1, 30, 0, 0, true))),
                drawing("M5", polygon(6, 4.6)),
                drawing("M6", polygon(6, 5.5)),
                drawing("plate", box(0, 0, 60, 40)),
                drawing("plate-b", box(0, 0, 60.2, 40)),
                drawing("plate-c", box(0, 0, 64, 40))));
        assertThat(findings)
                .extracting(Finding::kind, Finding::label, Finding::other)
                .containsExactly(
                        tuple(Kind.INDISTINGUISHABLE, "plate", "plate-b"),
                        tuple(Kind.ONLY_HAND, "left", "right"),
                        tuple(Kind.ONLY_SIZE, "M5", "M6"));
    }

    @Test
    void sizesWithoutCalibrationCannotBeToldApart() {
        assertThat(check(List.of(Shape.of("a", "a", polygon(6, 10)), Shape.of("b", "b", polygon(6, 20)))))
                .singleElement()
                .satisfies(finding -> assertThat(finding.kind()).isEqualTo(Kind.INDISTINGUISHABLE))
                .satisfies(finding -> assertThat(finding.message()).contains("only in size (2 times)", "no unit"));
    }

    @Test
    void theProposedToleranceAcceptsFreshSamples() {
        SimulatedCamera camera = new SimulatedCamera(1);
        Shape part = drawing("part", ELL);
        List<Shape> samples = IntStream.range(0, 6)
                .mapToObj(i -> camera.shoot(part).withId("s" + i).withLabel("part"))
                .toList();
        Double proposed = check(samples).get(0).tolerance();
        assertThat(proposed).isBetween(0.1, 0.5);

        Sorter sorter = new Sorter(samples.stream()
                .map(sample -> sample.withTeaching(Teaching.NONE.withTolerance(proposed)))
                .toList());
        for (int i = 0; i < 20; i++) {
            assertThat(sorter.says(camera.shoot(part))).isEqualTo("MATCHED part");
        }
    }

    @Test
    void anEmptyGalleryHasNoFindings() {
        assertThat(check(List.of())).isEmpty();
    }
}
