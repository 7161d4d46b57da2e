package dev.shapeline.line.watch;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.teach.Change;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.Stated;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.watch.unknown.GroupProcessor;
import dev.shapeline.line.watch.unknown.GroupTeaching;
import dev.shapeline.study.simulate.Flaws;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.study.simulate.SimulatedHeap;
import dev.shapeline.testing.Washers;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class UnknownsTest {
    private static final Shape PLATE = Washers.plate("plate", 4);
    private static final Shape WASHER = Washers.drawing("washer", 10, 5);

    @AutoClose
    private final WatchRig line = new WatchRig();

    private final SimulatedCamera camera = new SimulatedCamera(1);
    private final SplittableRandom random = new SplittableRandom(1);

    /** Every third lies on its back. */
    private Shape shot(Shape drawing, int n) {
        return camera.shoot(drawing, camera.pose(drawing, n % 3 == 2))
                .withId(drawing.id() + "-" + n)
                .withLabel(null);
    }

    private void pass(int count, Shape... drawings) {
        for (int n = 0; n < count; n++) {
            for (Shape drawing : drawings) {
                line.send(shot(drawing, n));
            }
        }
        line.settled();
    }

    private UnknownGroup group(String idPrefix) {
        return line.groups().stream()
                .filter(group -> group.ids().get(0).startsWith(idPrefix))
                .findFirst()
                .orElseThrow();
    }

    private Change entry(String idPrefix, String label, @Nullable Double tolerance, boolean force) {
        Stated stated = new Stated(label, Teaching.NONE.withTolerance(tolerance), false, null, Stated.Role.IF_IT_FITS);
        return new GroupTeaching(line, line.groups())
                .plan(group(idPrefix).group(), stated, shape -> shape, force)
                .on(Plan.Line.of(line.latest().orElseThrow().state(), MatchSettings.of(Profile.PARTS)));
    }

    @Test
    void strangersAndRelativesAreGroupedEitherSideUpAndOneStepTeachesThem() {
        Shape relative = Washers.plate("relative", 4.6);
        line.teach(PLATE);
        pass(6, PLATE, relative, WASHER, Washers.drawing("larger", 11, 5.5));
        assertThat(line.groups()).extracting(UnknownGroup::count).containsExactly(6L, 6L, 6L);
        assertThat(group("relative").ids()).allMatch(id -> id.startsWith("relative"));
        assertThat(group("relative").relative()).isEqualTo("plate");

        Change taught = entry("relative", "wide-hole", null, false);
        assertThat(taught.warnings())
                .anyMatch(text -> text.contains("faulty parts of plate"))
                .anyMatch(text -> text.startsWith("2 of the latest 6"));
        line.teach(taught.taught().get(0));
        for (int n = 0; n < 6; n++) {
            assertThat(line.decide(shot(relative, n)))
                    .extracting(Answer::verdict, Answer::label)
                    .containsExactly(Verdict.MATCHED, "wide-hole");
            assertThat(line.decide(shot(PLATE, n)))
                    .extracting(Answer::verdict, Answer::label)
                    .containsExactly(Verdict.MATCHED, "plate");
        }
        Pose onPicture =
                requireNonNull(line.decide(group("relative").picture()).fit()).pose();
        assertThat(onPicture.mirrored()).isFalse();
        assertThat(Math.hypot(onPicture.tx(), onPicture.ty()) + Math.abs(onPicture.scale() - 1))
                .isLessThan(0.05);
        assertThat(line.settled().groups()).hasSize(2).noneMatch(group -> group.relative() != null);
    }

    @Test
    void theTypicalPartIsTaughtThoughTheFirstAndTheLastAreOff() {
        double[] bores = {5.08, 5, 5.005, 4.995, 5, 5.1};
        IntStream.range(0, bores.length)
                .forEach(n -> line.send(Washers.seen(Washers.drawing("", 20, bores[n]), "w" + n, random)));
        assertThat(line.settled().groups()).extracting(UnknownGroup::count).containsExactly(6L);
        Ring bore = entry("w", "washer", null, false).taught().get(0).holes().get(0);
        assertThat(Math.sqrt(Math.abs(bore.signedArea()) / Math.PI)).isCloseTo(5, within(0.02));
    }

    @Test
    void flawedAndClippedPartsStayOutOfTheGroup() {
        line.send(shot(Flaws.damage(PLATE, random).withId("flawed"), 0));
        IntStream.range(0, 4).forEach(n -> line.send(PLATE.withId("clipped").withFrame(new ImageSize(40, 28))));
        pass(4, PLATE);
        assertThat(line.groups())
                .singleElement()
                .satisfies(
                        group -> assertThat(group.ids()).containsExactly("plate-0", "plate-1", "plate-2", "plate-3"));
    }

    @Test
    void aHeapIsNotTaughtThoughAllSuchHeapsAreAlike() {
        Shape pair = SimulatedHeap.join(WASHER, WASHER.moved(Similarity.of(1, 0, 19.7, 0, false)))
                .withId("pair");
        pass(4, pair, WASHER);
        assertThatThrownBy(() -> entry("pair", "new", null, false)).hasMessageContaining("more than one part");

        line.teach(WASHER);
        pass(4, pair);
        assertThat(line.groups()).extracting(UnknownGroup::count).containsExactly(4L);
        assertThatThrownBy(() -> entry("pair", "new", null, false)).hasMessageContaining("more than one part");
    }

    @Test
    void whatWouldFillAWrongBinIsRefusedUnlessForced() {
        line.teach(PLATE);
        pass(4, Washers.plate("worn", 3.5), WASHER, Washers.drawing("next-size", 10, 5.6));

        assertThatThrownBy(() -> entry("worn", "plate", null, false)).hasMessageContaining("does not fit plate");
        assertThatThrownBy(() -> entry("washer", "plate", null, false)).hasMessageContaining("does not fit plate");
        assertThatThrownBy(() -> entry("worn", "new", 1.0, false))
                .hasMessageContaining("plate is within the limits of new");
        assertThatThrownBy(() -> entry("washer", "new", 1.0, false)).hasMessageContaining("would be sorted as new too");
        assertThat(entry("washer", "new", 0.3, false).warnings()).isEmpty();
        assertThat(entry("worn", "plate", null, true).warnings().get(0)).contains("does not fit plate");

        line.teach(WASHER);
        assertThatThrownBy(() -> entry("washer", "again", null, false))
                .hasMessageContaining("have been taught, as washer");
    }

    @Test
    void tooFewPartsOrExpiredOnesTeachNothing() {
        pass(2, PLATE);
        assertThatThrownBy(() -> entry("plate", "new", null, true)).hasMessageContaining("has 2 parts");
        pass(2, PLATE);
        line.forgetContours();
        assertThatThrownBy(() -> entry("plate", "new", null, true)).hasMessageContaining("has 0 parts");
        line.skip(Duration.ofDays(8));
        assertThat(line.groups()).isEmpty();
    }

    @Test
    void camerasShareAGroupInMillimetresAndAPartWithoutAScaleJoinsNoSize() {
        line.edit(new GalleryEvent.SetCamera("fine", Washers.camera(0.5).json()));
        for (int n = 0; n < 3; n++) {
            line.send(Washers.seen(WASHER, "mm", random));
            line.send(Washers.seen(Washers.drawing("", 20, 10), "px", random)
                    .withMmPerUnit(null)
                    .withCamera("fine"));
            line.send(Washers.seen(WASHER, "free", random).withMmPerUnit(null));
        }
        assertThat(line.settled().groups()).extracting(UnknownGroup::count).containsExactly(6L, 3L);
        assertThat(entry("free", "new", null, true).taught().get(0).mmPerUnit()).isNull();

        line.teach(entry("mm", "new", null, false).taught().get(0));
        assertThat(line.decide(WASHER).verdict()).isEqualTo(Verdict.MATCHED);
        assertThat(line.decide(Washers.drawing("", 20, 10)).verdict()).isNotEqualTo(Verdict.MATCHED);
    }

    @Test
    void endlessSinglePartsFillTheirOwnBoundAndPushOutNoGroup() {
        IntStream.range(0, 105).forEach(n -> line.send(WASHER.withId("w" + n)));
        for (int n = 0; n < 1_050; n++) {
            line.pass(n % 50 == 0 ? 1 : 0);
            line.send(Shape.of("t", null, Ring.of(0, 0, 9, 0, 2 + n % 3, 3 + 4 * (n % 5)))
                    .withMmPerUnit(Math.pow(1.02, n - 500)));
        }
        assertThat(line.settled().groups())
                .singleElement()
                .satisfies(group -> assertThat(group.ids()).hasSize(100).endsWith("w104"));
        assertThat(line.stored(GroupProcessor.GROUPS).keySet()).hasSize(2 * 1_001);
    }
}
