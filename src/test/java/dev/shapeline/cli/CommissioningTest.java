package dev.shapeline.cli;

import static dev.shapeline.cli.Commands.ok;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.camera.Gamma;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.testing.PhotoBytes;
import dev.shapeline.testing.Samples;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The manual's way from photos to a corrected scene, on the examples. */
class CommissioningTest {
    private static final String GALLERY = "--gallery=examples/gallery.jsonl";
    private static final String SCENE = "examples/station/scene.jpg";

    @TempDir
    Path folder;

    private static List<String> verdicts(String table) {
        return table.lines().skip(1).map(line -> line.split(" +", -1)[1]).toList();
    }

    private Path camera(Object... more) {
        Path camera = folder.resolve("camera.json");
        assertThat(ok(Stream.concat(
                                Stream.of(
                                        "calibrate",
                                        "--points=examples/station/points.csv",
                                        "--image-size=800x600",
                                        "--out",
                                        camera),
                                Stream.of(more))
                        .toArray()))
                .contains("Residual", "Covers");
        return camera;
    }

    @Test
    void aCalibrationThatWouldMeasureWronglyIsWrittenOnlyByForce() throws IOException {
        BufferedImage slanted = PhotoBytes.exposed(
                new BufferedImage(200, 200, BufferedImage.TYPE_BYTE_GRAY),
                (x, y, channel) -> 0.9 - 0.8 * PhotoBytes.covered(60 - Math.hypot(x - 100 + 0.1 * (y - 100), y - 100)),
                Gamma.LINEAR,
                255,
                0);
        Path disc = Files.write(folder.resolve("disc.png"), PhotoBytes.encoded(slanted, "png"));
        Path camera = folder.resolve("camera.json");
        assertThat(Commands.run(1, List.of("calibrate", "--disc=" + disc, "--out=" + camera)))
                .contains("diagonal", "--force");
        assertThat(camera).doesNotExist();
        ok("calibrate", "--disc", disc, "--out", camera, "--force", "--gamma=2.2");
        assertThat(camera).content().contains("\"gamma\":2.2");
    }

    @Test
    void aSceneIsSortedAndDrawnOnItsPhoto() throws IOException {
        assertThat(verdicts(ok(
                        "match", "--gallery=examples/photos/taught", "--overlay", folder, "examples/photos/scene.jpg")))
                .containsExactly("MATCHED", "MATCHED", "OUT_OF_TOLERANCE", "MATCHED");
        assertThat(Files.readString(folder.resolve("examples_photos_scene.jpg-scene.svg")))
                .contains("data:image/jpeg;base64,", "1 bracket", "3 FLAW bracket", "4 washer", "class=\"flaw\"");
    }

    @Test
    void theMembersOfAHeapAreDrawnUnlessTheSearchIsOff() throws IOException {
        BufferedImage image = new BufferedImage(500, 400, BufferedImage.TYPE_BYTE_GRAY);
        for (int i = 0; i < 500 * 400; i++) {
            double x = (i % 500 - 40.5) / 4;
            double y = (Math.floorDiv(i, 500) - 40.5) / 4;
            boolean part = Samples.ELL.outline().contains(x, y)
                    || Samples.ELL.outline().contains(x - 17, y - 39.5);
            image.getRaster().setSample(i % 500, i / 500, 0, part ? 0 : 255);
        }
        Path photo = folder.resolve("heap.png");
        ImageIO.write(image, "png", photo.toFile());
        Path gallery = Files.writeString(folder.resolve("ell.jsonl"), ShapeJson.line(Samples.ELL.withMmPerUnit(1.0)));
        Path pictures = folder.resolve("pictures");
        assertThat(ok(
                        "match",
                        "--gallery",
                        gallery,
                        "--mm-per-unit=0.25",
                        "--format=jsonl",
                        "--overlay",
                        pictures,
                        photo))
                .contains("TOUCHING");
        try (Stream<Path> files = Files.list(pictures)) {
            Path scene = files.filter(file -> file.toString().endsWith("-scene.svg"))
                    .findFirst()
                    .orElseThrow();
            assertThat(Files.readString(scene).split("class=\"member\"", -1)).hasSize(3);
        }
        assertThat(ok("match", "--gallery", gallery, "--mm-per-unit=0.25", "--format=jsonl", "--no-heaps", photo))
                .doesNotContain("TOUCHING");
    }

    @Test
    void aTiltedCameraSortsOnlyOnceItIsCalibrated() {
        assertThat(verdicts(ok("match", GALLERY, SCENE))).doesNotContain("MATCHED");
        assertThat(verdicts(ok("match", GALLERY, "--camera", camera(), SCENE)))
                .containsExactly("MATCHED", "MATCHED", "OUT_OF_TOLERANCE", "UNKNOWN");
    }

    @Test
    void photoSettingsTravelWithTheCameraAndTraceStaysInPixels() {
        String traced = ok("trace", "--camera", camera("--roi=20,20,380,280", "--ignore-holes"), SCENE);
        assertThat(traced)
                .hasLineCount(1)
                .contains("\"frame\":[800,600]")
                .doesNotContain("holes", "camera", "mmPerUnit");
    }

    @Test
    void aDrawingIsNeverCorrected() throws IOException {
        Path drawing = Files.writeString(
                folder.resolve("wedge.svg"),
                "<svg xmlns='http://www.w3.org/2000/svg'><path d='M0 0H70V6L10 28H0Z'/></svg>");
        assertThat(verdicts(ok("match", "--gallery", drawing, "--any-size", "--camera", camera(), SCENE))
                        .get(1))
                .isEqualTo("MATCHED");
    }

    @Test
    void oneFileIsNotTakenForTwoCameras() throws IOException {
        Path records = Files.write(
                folder.resolve("two.jsonl"),
                Stream.of("left", "right")
                        .map(name ->
                                ShapeJson.line(Samples.seen(Samples.ELL, name).withCamera(name)))
                        .toList());
        assertThat(Commands.run(1, List.of("match", GALLERY, "--camera=" + camera(), records.toString())))
                .contains("NAME=FILE");
        assertThat(ok("match", GALLERY, "--camera=left=" + camera(), records))
                .contains("no camera right")
                .doesNotContain("no camera left");
    }

    @Test
    void helpPutsResearchLastAndEveryExampleParses() {
        assertThat(ok("match", "--help"))
                .containsSubsequence("--gallery", "--camera", "Research:", "--kernel", "Example:");
        assertExamples(Main.commandLine());
    }

    private static void assertExamples(CommandLine command) {
        String[] help = command.getUsageMessage(CommandLine.Help.Ansi.OFF).split("Example:\\R", -1);
        Stream.of(help)
                .skip(1)
                .flatMap(String::lines)
                .forEach(line -> assertThat(Main.commandLine()
                                .parseArgs(
                                        line.strip().replace("shapeline ", "").split(" "))
                                .hasSubcommand())
                        .isTrue());
        command.getSubcommands().values().forEach(CommissioningTest::assertExamples);
    }
}
