package dev.shapeline.api;

import static dev.shapeline.api.Outlines.CHIPPED;
import static dev.shapeline.api.Outlines.ELL;
import static dev.shapeline.api.Outlines.WEDGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shapeline.cli.Commands;
import dev.shapeline.support.PlainJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShapeMatcherTest {
    private static void assertSame(List<Answer> answers, String printed) throws IOException {
        List<String> lines = printed.lines().toList();
        assertThat(answers)
                .hasSameSizeAs(lines)
                .anyMatch(answer -> answer.matchedLabel().isPresent());
        for (int i = 0; i < lines.size(); i++) {
            JsonNode ours = PlainJson.MAPPER.readTree(answers.get(i).toJson());
            JsonNode commands = PlainJson.MAPPER.readTree(lines.get(i));
            for (String field : List.of("verdict", "label", "reason", "pose", "deviation", "world")) {
                assertThat(ours.path(field)).as(field).isEqualTo(commands.path(field));
            }
        }
    }

    @Test
    void aPhotoGetsTheAnswersOfTheCommand() throws IOException {
        assertSame(
                ShapeMatcher.of(Outlines.PHOTOS).match(Outlines.SCENE),
                Commands.ok(
                        "match",
                        "--format",
                        "jsonl",
                        "--gallery",
                        "examples/photos/taught",
                        "examples/photos/scene.jpg"));
    }

    @Test
    void soDoesOneThatACalibrationCorrects(@TempDir Path folder) throws IOException {
        Path camera = folder.resolve("camera.json");
        Path scene = Path.of("examples/station/scene.jpg");
        Commands.ok("calibrate", "--points", "examples/station/points.csv", "--image-size", "800x600", "--out", camera);

        List<Answer> answers = ShapeMatcher.of(
                        Lesson.of(Path.of("examples/gallery.jsonl")).then(Change.calibration("top", camera)))
                .match(Photo.of(scene).withCalibration("top"));

        assertSame(
                answers,
                Commands.ok(
                        "match",
                        "--format",
                        "jsonl",
                        "--gallery",
                        "examples/gallery.jsonl",
                        "--camera",
                        camera,
                        scene));
        assertThat(answers)
                .anyMatch(answer -> answer.pose().flatMap(Answer.Pose::world).isPresent());
    }

    @Test
    void aFlawedPartIsRecognisedButHasNoLabelToSortBy() {
        Answer answer = ShapeMatcher.of(Lesson.of("ell", ELL).withTolerance(1)).match(CHIPPED);

        assertThat(answer.verdict()).isEqualTo(Verdict.OUT_OF_TOLERANCE);
        assertThat(answer.recognisedLabel()).contains("ell");
        assertThat(answer.matchedLabel()).isEmpty();
        assertThat(answer.cause()).contains("FLAW");
    }

    @Test
    void measuresComeFromATaughtFile() {
        Answer answer =
                ShapeMatcher.of(Lesson.of(Path.of("interop/gallery.jsonl"))).match(ELL);

        assertThat(answer.measurements()).singleElement().satisfies(width -> {
            assertThat(width.name()).isEqualTo("width");
            assertThat(width.value().orElseThrow()).isCloseTo(20, within(0.01));
        });
    }

    @Test
    void aChangeGivesAnotherMatcherAndKeepsTheRulesOfTeaching() {
        ShapeMatcher first = ShapeMatcher.of(Lesson.of("part", ELL));

        assertThatIllegalArgumentException().isThrownBy(() -> first.with(Lesson.of("part", WEDGE)));
        ShapeMatcher second = first.with(Lesson.of("part", WEDGE).replacing());

        assertThat(first.match(ELL).matchedLabel()).contains("part");
        assertThat(second.match(ELL).matchedLabel()).isEmpty();
        assertThat(second.match(WEDGE).matchedLabel()).contains("part");
    }

    @Test
    void aChangeGetsTheWarningsOfTheReview() {
        Change twins = Lesson.of("ell", ELL)
                .then(Lesson.of("twin", Outline.of("twin", ELL.points()).withMmPerUnit(1)))
                .then(Outlines.BINS);

        try (LineTestKit kit = LineTestKit.sorting()) {
            assertThat(ShapeMatcher.of(twins).warnings())
                    .isNotEmpty()
                    .isEqualTo(kit.apply(twins).warnings());
        }
    }

    @Test
    void onlyAllViewsOfAStationGiveABin() {
        ShapeMatcher matcher = ShapeMatcher.of(Outlines.STATION);
        Outline top = ELL.withCamera("top").withTrigger("1");

        assertThat(matcher.match(top).matchedLabel()).isEmpty();
        assertThat(matcher.sort(
                        top, top.withTrigger("2"), WEDGE.withCamera("side").withTrigger("1")))
                .extracting(Decision::bin)
                .containsExactly(3, 0);
    }

    @Test
    void aPartInManyFramesIsDecidedOnce() {
        ShapeMatcher matcher = ShapeMatcher.of(Outlines.TEACH);

        assertThat(matcher.match(Outlines.film()[0]).isOneView()).isTrue();
        assertThat(matcher.sort(Outlines.film())).singleElement().satisfies(decision -> {
            assertThat(decision.bin()).isEqualTo(3);
            assertThat(decision.views()).isGreaterThan(1);
            assertThat(decision.motion().orElseThrow().velocityX().orElseThrow())
                    .isCloseTo(100, within(1.0));
        });
    }

    @Test
    void sizeCountsUnlessTheLessonFreesIt() {
        Outline larger = ELL.withMmPerUnit(1.3);

        assertThat(ShapeMatcher.of(Lesson.of("ell", ELL)).match(larger).matchedLabel())
                .isEmpty();
        assertThat(ShapeMatcher.of(Lesson.of("ell", ELL).atAnySize())
                        .match(larger)
                        .matchedLabel())
                .contains("ell");
    }

    @Test
    void badInputIsRefusedOrInvalid() {
        ShapeMatcher matcher = ShapeMatcher.of(Outlines.TEACH);
        Outline line = Outline.of("line", new double[][] {{0, 0}, {1, 1}});

        assertThat(matcher.match(line).verdict()).isEqualTo(Verdict.INVALID);
        assertThatIllegalArgumentException().isThrownBy(() -> matcher.with(Lesson.of("line", line)));
        assertThatIllegalArgumentException().isThrownBy(() -> matcher.with(Lesson.of(Path.of("no-such-folder"))));
        assertThatIllegalArgumentException().isThrownBy(() -> matcher.match(Photo.of("junk", new byte[9])));
        assertThatIllegalArgumentException().isThrownBy(() -> matcher.match(Outlines.SCENE.withCalibration("none")));
        assertThatIllegalArgumentException().isThrownBy(() -> Outline.of("3d", new double[][] {{0, 0, 0}}));
        assertThatIllegalArgumentException().isThrownBy(() -> ELL.withMmPerUnit(Double.NaN));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ShapeMatcher.of(Outlines.TEACH, Map.of("profil", "organic")));
    }
}
