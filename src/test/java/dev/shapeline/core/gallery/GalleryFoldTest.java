package dev.shapeline.core.gallery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.gallery.GalleryEvent.Batch;
import dev.shapeline.core.gallery.GalleryEvent.Remove;
import dev.shapeline.core.gallery.GalleryEvent.SetModel;
import dev.shapeline.core.gallery.GalleryEvent.Step;
import dev.shapeline.core.gallery.GalleryEvent.Teach;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.testing.Samples;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class GalleryFoldTest {
    private final GalleryFold fold = new GalleryFold();
    private long offset;
    private long time;

    private Optional<GalleryFold.Change> apply(Step step, @Nullable Batch batch) {
        return fold.apply(new GalleryEvent(step, batch, null), offset++, time);
    }

    private static Step teach(String id) {
        return new Teach(Samples.ELL.withId(id));
    }

    private List<String> ids() {
        return fold.state().entries().stream().map(Shape::id).toList();
    }

    @Test
    void aBatchTakesEffectWithItsLastStep() {
        apply(teach("a"), null);
        apply(new Remove("a"), new Batch("x", 0, 2, null));
        assertThat(ids()).containsExactly("a");
        assertThat(fold.revision()).isEqualTo(1);
        assertThat(apply(teach("b"), new Batch("x", 1, 2, null)))
                .contains(new GalleryFold.Change(3, Instant.EPOCH, "x", null, 1, 0, 1, false, 1));
        assertThat(ids()).containsExactly("b");
    }

    @Test
    void aBatchWithAGapNeverTakesEffect() {
        apply(teach("a"), new Batch("x", 0, 3, null));
        apply(teach("c"), new Batch("x", 2, 3, null));
        apply(teach("c"), new Batch("x", 2, 3, null));
        assertThat(fold.state()).isEqualTo(new GalleryState(0, List.of(), null));
    }

    @Test
    void aBatchForAnotherRevisionIsDropped() {
        apply(teach("a"), new Batch("x", 0, 2, 0L));
        apply(teach("between"), null);
        assertThat(apply(teach("b"), new Batch("x", 1, 2, 0L))).isEmpty();
        assertThat(ids()).containsExactly("between");
    }

    @Test
    void anAbandonedBatchIsForgotten() {
        apply(teach("a"), new Batch("x", 0, 2, null));
        time += Duration.ofDays(1).toMillis();
        assertThat(apply(teach("b"), new Batch("x", 1, 2, null))).isEmpty();
    }

    @Property(tries = 200, seed = "1")
    void interleavedAndDyingWritersLeaveWholeBatchesOnly(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        GalleryFoldTest log = new GalleryFoldTest();
        int[] written = new int[6];
        for (int turn = random.nextInt(40); turn > 0; turn--) {
            int writer = random.nextInt(written.length);
            int size = writer + 1;
            if (written[writer] < size) {
                int index = written[writer]++;
                log.apply(teach(writer + "/" + index), new Batch("w" + writer, index, size, null));
            }
            assertThat(log.ids().stream().filter(id -> id.startsWith(writer + "/")))
                    .hasSize(written[writer] == size ? size : 0);
        }
    }

    @Property(tries = 100, seed = "1")
    void theDifferenceLeadsBackToAnEarlierState(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        GalleryFoldTest log = new GalleryFoldTest();
        List<GalleryState> states = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            states.add(log.fold.state());
            String id = "e" + random.nextInt(5);
            log.apply(
                    switch (random.nextInt(4)) {
                        case 0 -> new Remove(id);
                        case 1 -> new SetModel(random.nextBoolean() ? null : ByteBuffer.wrap(id.getBytes(UTF_8)));
                        default -> new Teach(Samples.ELL.withId(id).withLabel("l" + random.nextInt(3)));
                    },
                    null);
        }
        GalleryState wanted = states.get(random.nextInt(states.size()));
        log.fold.state().stepsTo(wanted).forEach(step -> log.apply(step, null));
        assertThat(log.fold.state().entries()).containsExactlyInAnyOrderElementsOf(wanted.entries());
        assertThat(log.fold.state().model()).isEqualTo(wanted.model());
    }

    @Test
    void entriesStandInTheOrderOfTheirLastChange() {
        List.of("c", "a", "b", "a").forEach(id -> apply(teach(id), null));
        apply(new Teach(Samples.WEDGE.withId("c")), null);
        assertThat(ids()).containsExactly("a", "b", "c");
    }
}
