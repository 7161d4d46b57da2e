package dev.shapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.Differences;
import dev.shapeline.core.teach.Effect;
import dev.shapeline.core.teach.GalleryPlans;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Changes are tried on a shift during which the camera was moved, and calibrated again. */
class TrialIT {
    private static final Shape ELL = Samples.ELL.withMmPerUnit(1.0);
    private static final Shape WEDGE = Samples.WEDGE.withMmPerUnit(1.0);

    @TempDir
    static Path folder;

    @AutoClose
    private static final TestLine LINE = new TestLine();

    private static final List<String> TRUTH = new ArrayList<>();

    private static String calibration(double mm) {
        return "{\"shapelineCamera\": 1, \"homography\": [%s, 0, 0, 0, %s, 0, 0, 0, 1], \"unit\": \"mm\"}"
                .formatted(mm, mm);
    }

    @BeforeAll
    static void runTheShift() {
        LINE.teach(List.of(ELL, WEDGE));
        LINE.serve();
        for (double mm : new double[] {0.1, 0.125}) {
            LINE.change(GalleryPlans.camera("left", Camera.parse(calibration(mm))));
            List<Shape> parts = new ArrayList<>();
            for (int i = 0; i < 6; i++) {
                Shape drawing = i % 2 == 0 ? Samples.ELL : Samples.WEDGE;
                String id = "p" + TRUTH.size();
                TRUTH.add(id + "," + drawing.label());
                parts.add(drawing.moved(Similarity.of(1 / mm, i, 900, 900, false))
                        .withId(id)
                        .withLabel(null)
                        .withCamera("left"));
            }
            LINE.ask(parts);
        }
        Commands.run(0, LINE.command("replay", "--save", folder.resolve("shift.avro")));
    }

    private static Program.Result onTheShift(String command, Object... flags) {
        return Commands.result(
                Stream.concat(Stream.of(command, "--recording", folder.resolve("shift.avro")), Stream.of(flags))
                        .map(String::valueOf)
                        .toList());
    }

    private static Path labels(Stream<String> rows) throws IOException {
        return Files.write(
                folder.resolve("labels.csv"),
                Stream.concat(Stream.of("id,label"), rows).toList());
    }

    @Test
    void aContourKeepsItsCalibrationUnlessThatIsOnTrial() throws IOException {
        Path newest = Files.writeString(folder.resolve("left.json"), calibration(0.125));

        Program.Result same = onTheShift("replay", "--diff", "--max-changed-bins", 0);
        Program.Result tried =
                onTheShift("replay", "--diff", "--max-changed-bins", "49%", "--camera", "left=" + newest);

        assertThat(same.out()).contains("0 of 12 decisions changed");
        assertThat(same.status()).isZero();
        assertThat(tried.err()).contains("6 of 12 parts change their bin");
        assertThat(tried.status()).isEqualTo(3);
    }

    @Test
    void soDoesAPreview() {
        Pipeline running = new Pipeline(MatchSettings.of(Profile.PARTS));

        Differences removal = LINE.gallery()
                .preview(GalleryPlans.remove(List.of("wedge"), false), running)
                .recent();
        Differences recalibration = LINE.gallery()
                .preview(GalleryPlans.camera("left", Camera.parse(calibration(0.1))), running)
                .recent();

        assertThat(removal.moves()).extracting(Differences.Move::effect).containsOnly(Effect.TURNED_AWAY);
        assertThat(removal.changed()).isEqualTo(6);
        assertThat(recalibration.moves()).extracting(Differences.Move::effect).containsOnly(Effect.TURNED_AWAY);
        assertThat(recalibration.changed()).isEqualTo(6);
    }

    @Test
    void aGateFailsOnIdsThatNameNoPart() throws IOException {
        Path half = labels(
                Stream.concat(TRUTH.stream().limit(6), TRUTH.stream().skip(6).map(row -> "x" + row)));

        Program.Result blind = onTheShift("evaluate", "--labels", half, "--max-wrong-bin", 0, "--format", "jsonl");

        assertThat(blind.status()).isEqualTo(3);
        assertThat(blind.err()).contains("6 of the 12 ids", "xp10");
        assertThat(blind.out()).endsWith("\"passed\":false}\n");
        assertThat(onTheShift("evaluate", "--labels", half, "--max-wrong-bin", 0, "--max-unseen", "50%")
                        .status())
                .isZero();
        assertThat(onTheShift("evaluate", "--labels", half).status()).isZero();
    }

    @Test
    void aGateFailsOnAMisspeltLabel() throws IOException {
        Path misspelt = labels(TRUTH.stream().map(row -> row.replace("wedge", "Wedge")));

        Program.Result result = onTheShift("evaluate", "--labels", misspelt, "--max-false-reject", 0);

        assertThat(result.status()).isEqualTo(3);
        assertThat(result.out()).containsPattern("FAIL .*Wedge.*wedge");
    }

    @Test
    void thePartsOfALostLabelAreFalseRejects() throws IOException {
        Path truth = labels(TRUTH.stream());
        Path onlyEll = Files.writeString(
                folder.resolve("ell.jsonl"),
                "{\"id\": \"ell\", \"mmPerUnit\": 1, \"points\": [[0,0],[60,0],[60,10],[20,10],[20,40],[0,40]]}");

        assertThat(onTheShift("evaluate", "--labels", truth, "--max-false-reject", 0)
                        .status())
                .isZero();
        for (List<Object> change : List.<List<Object>>of(List.of("--remove", "wedge"), List.of("--gallery", onlyEll))) {
            Program.Result result =
                    onTheShift("evaluate", "--labels", truth, "--max-false-reject", 0, change.get(0), change.get(1));
            assertThat(result.status()).isEqualTo(3);
            assertThat(result.err()).contains("false rejects at 50");
        }
    }

    @Test
    void aDiffOfNothingDoesNotPass() {
        Program.Result empty = onTheShift("replay", "--diff", "--max-changed-bins", 0, "--offsets", "900..");

        assertThat(empty.status()).isEqualTo(3);
        assertThat(empty.err()).contains("too few to judge by");
    }
}
