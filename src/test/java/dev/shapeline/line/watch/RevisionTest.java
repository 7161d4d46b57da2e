package dev.shapeline.line.watch;

import static dev.shapeline.testing.Samples.ELL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.line.client.Revision;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RevisionTest {
    /** Some begin with others. */
    private static final List<String> LABELS = List.of("M", "M6", "M6 ", "M60", "N");

    @Property(tries = 100, seed = "1")
    void lookupsFindWhatAScanFinds(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Shape> entries = IntStream.range(0, random.nextInt(15))
                .mapToObj(i -> ELL.withId("e" + i)
                        .withLabel(any(random))
                        .withTeaching(Teaching.NONE.withFlippedLabel(random.nextBoolean() ? any(random) : null)))
                .toList();
        Revision revision = new Revision(new GalleryState(1, entries, null));
        for (String label : LABELS) {
            assertThat(revision.sortedAs(label))
                    .containsExactlyInAnyOrderElementsOf(entries.stream()
                            .filter(entry -> label.equals(entry.label())
                                    || label.equals(entry.teaching().flippedLabel()))
                            .toList());
        }
        entries.forEach(entry -> assertThat(revision.entry(entry.id())).contains(entry));
        assertThat(revision.entry("e")).isEmpty();
    }

    private static String any(SplittableRandom random) {
        return LABELS.get(random.nextInt(LABELS.size()));
    }
}
