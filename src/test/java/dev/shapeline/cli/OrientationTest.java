package dev.shapeline.cli;

import static dev.shapeline.cli.Commands.ok;
import static dev.shapeline.testing.PhotoBytes.exif;
import static dev.shapeline.testing.PhotoBytes.withExif;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shapeline.core.camera.Orientation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The example station's photos, with the same pixels under each Exif orientation. */
class OrientationTest {
    private static final Path STATION = Path.of("examples/station");
    private static final String GALLERY = "--gallery=examples/gallery.jsonl";

    @TempDir
    Path folder;

    private Path tagged(String name, int orientation, boolean maker) throws IOException {
        byte[] photo = withExif(Files.readAllBytes(STATION.resolve(name)), exif(orientation, 0, maker));
        return Files.write(folder.resolve(orientation + "-" + name.replace('/', '-')), photo);
    }

    private Path scene(int orientation) throws IOException {
        return tagged("scene.jpg", orientation, true);
    }

    private Path fromPoints(Object... more) {
        Path camera = folder.resolve("camera.json");
        ok(Stream.concat(
                        Stream.of("calibrate", "--points", STATION.resolve("points.csv"), "--out", camera),
                        Stream.of(more))
                .toArray());
        return camera;
    }

    private static List<JsonNode> answers(Path camera, Object... more) throws IOException {
        List<JsonNode> answers = new ArrayList<>();
        Object[] words = Stream.concat(
                        Stream.of("match", GALLERY, "--format=jsonl", "--camera", camera), Stream.of(more))
                .toArray();
        for (String line : ok(words).lines().toList()) {
            answers.add(new ObjectMapper().readTree(line));
        }
        return answers;
    }

    /** Where each matched part lies, and its hand. */
    private static List<String> picks(Path camera, Object... more) throws IOException {
        return answers(camera, more).stream()
                .filter(answer -> answer.path("verdict").asText().equals("MATCHED"))
                .map(answer -> answer.required("world") + " " + answer.required("pose"))
                .toList();
    }

    private static void assertTurnedAway(Path camera, Path input, String words) throws IOException {
        assertThat(answers(camera, input))
                .isNotEmpty()
                .allSatisfy(answer -> assertThat(answer.toString()).contains("INVALID", "CAMERA", words));
    }

    @ParameterizedTest
    @CsvSource({"1, 6", "3, 1", "6, 8", "5, 2"})
    void aPartLiesWhereItLiesWhicheverWayIsUp(int plane, int others) throws IOException {
        Path camera = folder.resolve("camera.json");
        List<Object> words = new ArrayList<>(List.of("calibrate", "--board=9x6", "--square=16", "--out", camera));
        words.addAll(List.of(
                "--roi", plane < 5 ? "5,9,790,585" : "5,9,585,780", "--plane", tagged("belt.jpg", plane, true)));
        for (int view = 1; view <= 4; view++) {
            words.add(tagged("boards/" + view + ".jpg", view % 2 == 0 ? plane : others, true));
        }
        assertThat(ok(words.toArray())).containsPattern("[45] views");
        List<String> picks = picks(camera, scene(plane));
        assertThat(picks).hasSize(2);
        for (int orientation = 1; orientation <= Orientation.LAST; orientation++) {
            if (Orientation.sameHand(plane, orientation)) {
                assertThat(picks(camera, scene(orientation))).isEqualTo(picks);
            } else {
                assertTurnedAway(camera, scene(orientation), "Exif orientation " + orientation);
            }
        }
    }

    @Test
    void aCameraThatDoesNotKnowItsOrientationTakesNoTurnedPhotoUntilItIsTold() throws IOException {
        Path camera = fromPoints("--image-size=800x600");
        assertThat(Files.readString(camera)).contains("\"shapelineCamera\": 1");
        List<String> picks = picks(camera, STATION.resolve("scene.jpg"));
        assertThat(picks).hasSize(2).isEqualTo(picks(camera, tagged("scene.jpg", 1, false)));
        for (int orientation = 1; orientation <= Orientation.LAST; orientation++) {
            assertTurnedAway(camera, scene(orientation), "--orientation");
        }
        assertThat(picks(camera, "--orientation=1", scene(3))).isEqualTo(picks);
        assertThat(picks(fromPoints("--image-size=800x600", "--orientation=1"), scene(6)))
                .isEqualTo(picks);
    }

    @Test
    void aPhotoThatWasTracedForAnotherCalibrationKeepsItsTurn() throws IOException {
        Path traced = Files.writeString(folder.resolve("traced.jsonl"), ok("trace", scene(3)));
        assertTurnedAway(fromPoints("--orientation=1"), traced, "Exif orientation 3");
        Files.writeString(traced, ok("trace", "--orientation=1", scene(3)));
        assertTurnedAway(fromPoints("--orientation=3"), traced, "Exif orientation 1");
    }

    @Test
    void aTracedPhotoIsTaughtOnlyThroughACameraOfItsTurn() throws IOException {
        String traced = Files.writeString(folder.resolve("traced.jsonl"), ok("trace", scene(3)))
                .toString();
        String camera = fromPoints("--orientation=1").toString();
        assertThat(Commands.run(1, List.of("match", "--gallery", traced, "--camera", camera, traced)))
                .contains("no shape to teach");
        ok("match", "--gallery", traced, "--camera", fromPoints("--orientation=3"), traced);
    }

    @Test
    void aTurnedPhotoIsNotTaughtThroughACameraThatCannotPlaceIt() throws IOException {
        String photo = scene(3).toString();
        assertThat(Commands.run(
                        1,
                        List.of(
                                "match",
                                "--gallery",
                                photo,
                                "--camera",
                                fromPoints().toString(),
                                photo)))
                .contains("Exif orientation 3");
    }
}
