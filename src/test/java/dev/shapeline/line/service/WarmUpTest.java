package dev.shapeline.line.service;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.study.simulate.Conveyor;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class WarmUpTest {
    private static final Duration LONG = Duration.ofHours(1);

    private final Conveyor belt = new Conveyor(1);

    private Pipeline pipeline() {
        return new GalleryIndexer(MatchSettings.of(Profile.PARTS), reason -> {})
                .index(new GalleryState(1, belt.gallery(), null));
    }

    @Test
    void decidesEveryEntryAndChangesNoAnswer() {
        Pipeline cold = pipeline();
        Pipeline warm = pipeline();

        assertThat(WarmUp.run(warm, LONG, () -> false)).isEqualTo(belt.gallery().size());

        for (Conveyor.Kind kind : Conveyor.Kind.values()) {
            Shape part = belt.next(kind).shape();
            assertThat(warm.decide(part)).usingRecursiveComparison().isEqualTo(cold.decide(part));
        }
    }

    @Test
    void entriesFromPhotosAreDecidedAndNotTakenForClipped() {
        Shape photo = Shape.of("plate", null, Ring.of(5, 200, 105, 200, 105, 240, 5, 280))
                .withFrame(new ImageSize(400, 300));
        Pipeline pipeline = new GalleryIndexer(MatchSettings.of(Profile.PARTS), reason -> {})
                .index(new GalleryState(1, List.of(photo), null));

        assertThat(WarmUp.run(pipeline, LONG, () -> false)).isOne();
    }

    @Test
    void doesNothingWithoutTimeOrAfterAStop() {
        assertThat(WarmUp.run(pipeline(), Duration.ZERO, () -> false)).isZero();
        assertThat(WarmUp.run(pipeline(), LONG, () -> true)).isZero();
    }
}
