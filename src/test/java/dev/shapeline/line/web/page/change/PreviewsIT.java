package dev.shapeline.line.web.page.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.shapeline.core.camera.Calibration;
import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.camera.Homography;
import dev.shapeline.core.camera.Lens;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.Change;
import dev.shapeline.core.teach.Effect;
import dev.shapeline.core.teach.GalleryPlans;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.Preview;
import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.core.teach.Rollback;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.client.PastContours;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Previews against a real broker. They need no running service. */
class PreviewsIT {
    private static final Pipeline EMPTY = new Pipeline(MatchSettings.of(Profile.PARTS));
    private static final Shape ELL = Samples.ELL.withMmPerUnit(1.0);

    private final TestLine line = new TestLine();
    private final Previews previews = new Previews(line.cluster());

    @AfterEach
    void close() {
        line.close();
    }

    @Test
    void whatIsPublishedIsWhatWasTriedAndOnlyOnce() {
        long before = line.teach(List.of(Samples.ELL));
        line.write(new ProducerRecord<>(line.topics().contours().name(), new byte[] {1}));
        line.send(Samples.queries("q", PastContours.MOST + 100));

        Previews.Shown shown = previews.preview(file(Samples.WEDGE), EMPTY);
        Preview preview = shown.preview();

        assertThat(gallery().revision()).isEqualTo(before);
        assertThat(preview.recent().available()).isEqualTo(PastContours.MOST);
        assertThat(preview.recent().moves()).singleElement().satisfies(move -> {
            assertThat(move.effect()).isEqualTo(Effect.SORTED);
            assertThat(move.after().label()).isEqualTo("wedge");
            assertThat(move.examples()).hasSize(3);
        });
        assertThat(previews.publish(shown.key())).isEqualTo(gallery().revision());
        assertThat(gallery().entries())
                .hasSize(2)
                .containsAll(preview.review().change().taught());
        assertThatThrownBy(() -> previews.publish(shown.key())).isInstanceOf(GalleryClient.StaleException.class);
        assertThatThrownBy(() -> previews.preview(file(Samples.WEDGE), EMPTY))
                .hasMessageContaining("like that already");
    }

    @Test
    void aTwinOfALabelThatHasNotPassedLatelyShowsAmongTheSamples() {
        line.teach(List.of(Samples.ELL));
        Preview preview = previews.preview(file(Samples.ELL.withId("twin").withLabel("twin")), EMPTY)
                .preview();
        assertThat(preview.recent().available()).isZero();
        assertThat(preview.samples().moves()).anySatisfy(move -> {
            assertThat(move.before().label()).isEqualTo("ell");
            assertThat(move.effect()).isIn(Effect.TURNED_AWAY, Effect.OTHER_BIN);
        });
    }

    @Test
    void aRollbackNamesTheChangeoverThatItUndoes() {
        line.teach(List.of(Samples.ELL));

        line.change(RecipePlans.set("day", new Recipe(Map.of("ell", 1), 0)));
        line.change(RecipePlans.set("night", new Recipe(Map.of("ell", 2), 0)));
        long byDay = line.change(RecipePlans.use("day", null));
        line.change(RecipePlans.use("night", "left"));
        line.send(List.of(
                Samples.seen(Samples.ELL, "a").withCapture(Capture.of(Map.of("camera", "left"))),
                Samples.seen(Samples.ELL, "b")));

        Preview preview = previews.preview(new Rollback(byDay), EMPTY).preview();

        assertThat(preview.review().facts()).first().asString().contains("the camera left");
        assertThat(preview.recent().moves()).singleElement().satisfies(move -> {
            assertThat(move.effect()).isEqualTo(Effect.OTHER_BIN);
            assertThat(List.of(move.count(), move.before().bin(), move.after().bin()))
                    .containsExactly(1, 2, 1);
        });
        assertThat(previews.preview(file(Samples.WEDGE), EMPTY)
                        .preview()
                        .review()
                        .change()
                        .warnings())
                .contains("the recipe day has no bin for wedge, so those parts stay in bin 0");
    }

    @Test
    void aPastPartIsCorrectedByTheCalibrationOfItsTimeAndLeavesTheLabelsFrameAlone() {
        line.teach(List.of(ELL.withId("zz")));
        long then = calibrate(0.5);
        line.send(List.of(Shape.of("seen", null, ELL.outline().mapped(at -> new Point(2 * at.x(), 2 * at.y())))
                .withCamera("belt")));
        calibrate(0.4);
        ConsumerRecord<byte[], byte[]> record =
                line.records(line.topics().contours().name()).get(0);
        TeachingForm form = TeachingFormTest.form("label", "ell");

        Change change = previews.preview(
                        TeachingPlans.part(
                                line.cluster(),
                                new UnknownGroup.Sample("seen", record.partition(), record.offset(), then),
                                form),
                        EMPTY)
                .preview()
                .review()
                .change();

        assertThat(change.warnings()).isEmpty();
        assertThat(change.taught()).singleElement().satisfies(entry -> {
            assertThat(entry.id()).isEqualTo("zz+2");
            assertThat(entry.camera()).isNull();
            assertThat(entry.outline().perimeter()).isCloseTo(ELL.outline().perimeter(), withinPercentage(2));
        });
        assertThat(previews.preview(file(ELL.withId("aa")), EMPTY)
                        .preview()
                        .review()
                        .change()
                        .warnings())
                .contains("the angle of ell will be measured from aa, and no longer from zz");
        for (UnknownGroup.Sample gone : List.of(
                new UnknownGroup.Sample("other", record.partition(), record.offset(), then),
                new UnknownGroup.Sample("seen", 99, 0, then))) {
            assertThatThrownBy(() -> previews.preview(TeachingPlans.part(line.cluster(), gone, form), EMPTY))
                    .hasMessageContaining("no longer has the contour");
        }
    }

    @Test
    void aPreviewOutlastsManyLaterOnesOfOtherOperators() {
        line.teach(List.of(Samples.ELL));
        List<String> keys = IntStream.range(0, 12)
                .mapToObj(i -> previews.preview(file(Samples.WEDGE.withId("w" + i)), EMPTY)
                        .key())
                .toList();

        previews.publish(keys.get(0));

        assertThat(gallery().entries()).extracting(Shape::id).containsExactly("ell-1", "w0");
        keys.subList(1, keys.size())
                .forEach(key ->
                        assertThatThrownBy(() -> previews.publish(key)).hasMessageContaining("has changed since"));
    }

    private long calibrate(double mmPerPixel) {
        Camera camera = new Camera(new Calibration(
                null,
                Lens.PINHOLE,
                new Homography(mmPerPixel, 0, 0, 0, mmPerPixel, 0, 0, 0, 1),
                true,
                Ring.of(),
                PhotoSettings.AUTOMATIC));
        return line.change(GalleryPlans.camera("belt", camera));
    }

    private static Plan file(Shape shape) {
        return TeachingPlans.files(
                DroppedFilesTest.one("dropped.jsonl", ShapeJson.line(shape).getBytes(UTF_8)),
                TeachingFormTest.form("role", "sample"));
    }

    private GalleryState gallery() {
        return line.gallery().latest();
    }
}
