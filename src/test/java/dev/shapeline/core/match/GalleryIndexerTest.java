package dev.shapeline.core.match;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.study.simulate.Catalogue;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GalleryIndexerTest {
    private static final MatchSettings SETTINGS = MatchSettings.of(Profile.PARTS);

    @Test
    void hasAfterAnyChangesTheEntriesOfOneThatStartsAfresh() {
        List<Shape> drawings = new ArrayList<>(Catalogue.hardware().subList(0, 3));
        drawings.add(Shape.of("unusable", null, Ring.of(0, 0, 1, 1)));
        Random random = new Random(1);
        GalleryIndexer following = new GalleryIndexer(SETTINGS, reason -> {});
        List<Shape> entries = new ArrayList<>();
        for (int revision = 1; revision < 60; revision++) {
            String id = "entry-" + random.nextInt(6);
            entries.removeIf(entry -> entry.id().equals(id));
            if (random.nextInt(4) > 0) {
                entries.add(
                        drawings.get(random.nextInt(drawings.size())).withId(id).withLabel(id));
            }
            if (random.nextBoolean()) {
                GalleryState state = new GalleryState(revision, List.copyOf(entries), null);
                assertThat(shapes(following.index(state)))
                        .isEqualTo(shapes(new GalleryIndexer(SETTINGS, reason -> {}).index(state)));
            }
        }
    }

    private static List<Shape> shapes(Pipeline pipeline) {
        return pipeline.gallery().entries().stream().map(Specimen::shape).toList();
    }
}
