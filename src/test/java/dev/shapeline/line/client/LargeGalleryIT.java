package dev.shapeline.line.client;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.Change;
import dev.shapeline.core.teach.GalleryPlans;
import dev.shapeline.core.teach.Lesson;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.Review;
import dev.shapeline.core.teach.Stated;
import dev.shapeline.testing.TestLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** A command holds few outlines of a large gallery, and must review a change as if it had them all. */
class LargeGalleryIT {
    private static final MatchSettings PARTS = MatchSettings.of(Profile.PARTS);

    @AutoClose
    private final TestLine line = new TestLine();

    /** Applies a plan as a command does, and returns how many entries it was shown without their outlines. */
    private long change(Plan plan) {
        Review whole = Review.of(plan, Plan.Line.of(line.gallery().latest(), PARTS));
        long[] bare = {0};
        Plan counting = Plan.naming(plan.names().orElseThrow(), on -> {
            bare[0] = on.gallery().entries().stream()
                    .filter(entry -> entry.outline().size() == 0)
                    .count();
            return plan.on(on);
        });
        assertThat(GalleryClient.changeOnce(line.cluster(), counting, PARTS, null, note -> note)
                        .preview()
                        .review())
                .isEqualTo(whole);
        return bare[0];
    }

    private static Plan teach(Shape shape) {
        return Plan.naming(
                Set.copyOf(List.of(shape.id(), shape.labelOrId())), new Lesson("", List.of(shape), Stated.NOTHING));
    }

    @Test
    void aChangeIsReviewedAsOnTheWholeGallery() {
        List<Shape> entries = new ArrayList<>(IntStream.range(0, 10_005)
                .mapToObj(n -> WEDGE.withId("w" + n).withLabel("w" + n))
                .toList());
        entries.addAll(List.of(ELL.withId("one"), ELL.withId("two"), ELL.withId("three")));
        List<GalleryEvent.Teach> steps =
                entries.stream().map(GalleryEvent.Teach::new).toList();
        line.change(on -> new Change("", steps, List.of()));

        assertThat(change(teach(WEDGE.withId("new").withLabel("new"))))
                .as("a new label")
                .isEqualTo(8);
        assertThat(change(teach(WEDGE.withId("one").withLabel(ELL.label()))))
                .as("a sample")
                .isEqualTo(6);
        assertThat(change(GalleryPlans.remove(List.of("two"), false)))
                .as("its fellows are needed")
                .isZero();
        assertThat(line.gallery().latest().entries())
                .hasSize(10_008)
                .allMatch(entry -> entry.outline().size() > 0);

        List<String> first = IntStream.range(0, 20).mapToObj(n -> "w" + n).toList();
        assertThat(change(GalleryPlans.remove(first, false))).isEqualTo(8);
        assertThat(change(GalleryPlans.remove(List.of("new"), false)))
                .as("it is small again")
                .isZero();
    }
}
