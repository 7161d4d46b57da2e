package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.geometry.Similarity;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.study.simulate.SimulatedCamera;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Teaching as a user does it. */
class TeachingIT {
    private static final Shape ROD =
            Shape.of("rod", "rod", Ring.of(0, 0, 30, 0, 30, 3, 60, 3, 60, 9, 30, 9, 30, 14, 0, 14));

    @TempDir
    Path folder;

    private Path write(String name, Shape... shapes) throws IOException {
        return Files.write(
                folder.resolve(name), Stream.of(shapes).map(ShapeJson::line).toList());
    }

    /** Both streams of a command that must succeed, run in this JVM. */
    private static String run(List<?> arguments) {
        PrintStream out = System.out;
        PrintStream err = System.err;
        ByteArrayOutputStream both = new ByteArrayOutputStream();
        System.setOut(new PrintStream(both, true, UTF_8));
        System.setErr(System.out);
        try {
            int status = Main.commandLine()
                    .execute(arguments.stream().map(String::valueOf).toArray(String[]::new));
            assertThat(status).as(both.toString(UTF_8)).isZero();
            return both.toString(UTF_8);
        } finally {
            System.setOut(out);
            System.setErr(err);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"parts", "organic"})
    void thePickPointOfTheFirstSampleHoldsForTheOthers(String profile) throws IOException {
        Shape second = ROD.moved(Similarity.of(1, 90, 300, 100, false)).withId("a-second");
        Path gallery = write("rods.jsonl", ROD.mapped(at -> new Point(at.x() * 1.01, at.y())), second);
        Path query = write("q.jsonl", second.moved(Similarity.of(1, 0, 1000, 0, false)));

        String printed = run(List.of(
                "match",
                "--profile",
                profile,
                "--gallery",
                gallery,
                "--pick-point",
                "10,7",
                "--format",
                "jsonl",
                query));

        JsonNode pick = new ObjectMapper()
                .readTree(printed.substring(printed.indexOf('{')))
                .get("pickPoint");
        assertThat(new Point(pick.get(0).asDouble(), pick.get(1).asDouble()).distance(new Point(1293, 110)))
                .isLessThan(0.5);
    }

    @Test
    void aStrayShapeIsWarnedOfAndPictured() throws IOException {
        Path gallery = write("rods.jsonl", ROD, Samples.WEDGE.withId("<screw>").withLabel("rod"));
        Path picture = folder.resolve("taught.svg");

        String printed = run(List.of(
                "match", "--gallery", gallery, "--tolerance", "2%", "--show-taught", picture, write("q.jsonl", ROD)));

        assertThat(printed).contains("the label rod has 2 unlike shapes", "<screw>", "/ 1.22");
        assertThat(picture).content().contains("rod (2)", "&lt;screw&gt;");
    }

    @Test
    void addingNamesWhatItReplacesAndALineThatNeverRan() throws IOException {
        try (TestLine line = new TestLine()) {
            List<String> add = line.command("gallery", "add", write("a.jsonl", ROD, Samples.ELL));
            List<String> mistyped = new ArrayList<>(add);
            mistyped.addAll(List.of("--topic-prefix", "never-served"));
            String first = run(add);
            String second = run(line.command(
                    "gallery", "add", write("b.jsonl", ROD.withLabel("bar"), Samples.ELL.withMmPerUnit(2.0))));

            assertThat(run(mistyped)).contains("no service has ever run on the line \"never-served\"");
            assertThat(first).doesNotContain("replaces", "warning");
            assertThat(second).contains("It replaces ell-1", "It moves the entry rod from rod to bar");
        }
    }

    @Test
    void aLabelKeepsItsRulesAndMeasuresAndARevisionNeedsAFlag() throws IOException {
        SimulatedCamera camera = new SimulatedCamera(1, 10);
        Shape drawing =
                ROD.withRings(ROD.outline(), List.of(Rings.circle(10, 7, 3))).withMmPerUnit(1.0);
        Shape revised = drawing.withId("rod-b").withRings(ROD.outline(), List.of(Rings.circle(14, 7, 3)));
        Measure bore = new Measure("bore", Measure.Kind.DIAMETER, List.of(new Point(13, 7)), 5.9, 6.1);
        Shape flipped = camera.shoot(drawing, camera.pose(drawing, true)).withId("flipped");
        Path photo = write(
                "photo.jsonl",
                camera.shoot(drawing, camera.pose(drawing, false)).withId("rod+2"));
        try (TestLine line = new TestLine()) {
            line.serve();
            Path first = write("a.jsonl", drawing.withTeaching(Teaching.NONE.withMeasures(List.of(bore))));
            run(line.command("gallery", "add", first, "--tolerance", 0.3, "--flipped", "reject"));
            run(line.command("gallery", "add", photo, "--label", "rod"));
            run(line.command("gallery", "add", write("again.jsonl", drawing.moved(Similarity.of(1, 30, 5, 5, false)))));
            assertThat(line.gallery().latest().entries())
                    .hasSize(2)
                    .allMatch(entry -> Objects.equals(entry.teaching().tolerance(), 0.3));
            assertThat(Commands.run(
                            1,
                            line.command(
                                    "gallery", "add", write("f.jsonl", flipped), "--label", "rod", "--add-sample")))
                    .contains("lying flipped");
            assertThat(line.ask(List.of(
                            flipped, drawing.withRings(ROD.outline(), List.of(Rings.circle(10, 7, 3.1))), drawing)))
                    .extracting(event -> event.answer().cause())
                    .containsExactly(Cause.FLIPPED, Cause.MEASURE, null);

            Path next = write("b.jsonl", revised);
            long before = line.gallery().latest().revision();
            assertThat(Commands.run(1, line.command("gallery", "add", next)))
                    .contains("further drawing", "--replace", "--add-sample");
            assertThat(run(line.command("gallery", "add", next, "--replace", "--preview")))
                    .contains(
                            "It removes rod, rod+2 (rod)",
                            "1 were sorted, and are turned away",
                            "Taught samples",
                            "--if-revision " + before);
            assertThat(Commands.run(1, line.command("gallery", "add", next, "--replace", "--if-revision", before - 1)))
                    .contains("nothing was published");
            assertThat(line.gallery().latest().revision()).isEqualTo(before);

            assertThat(run(line.command("gallery", "add", next, "--replace", "--if-revision", before)))
                    .contains("Recent parts", "MATCHED rod ->");
            assertThat(line.ask(List.of(drawing, revised)))
                    .extracting(event -> event.answer().verdict() == Verdict.MATCHED)
                    .containsExactly(false, true);
            assertThat(line.gallery().latest().entries().get(0).teaching().measures())
                    .hasSize(1);
        }
    }

    @Test
    void aSpeckInAPhotoAndAFlawedSampleAreLeftOutByEveryCommand() throws IOException {
        Shape chipped = ROD.withRings(
                Ring.of(0, 0, 10, 0, 12, 3, 14, 0, 30, 0, 30, 3, 60, 3, 60, 9, 30, 9, 30, 14, 0, 14), List.of());
        Path rods = Files.createDirectories(folder.resolve("taught/rod"));
        for (int i = 0; i < 6; i++) {
            photograph(rods.resolve(i + ".png"), i == 4 ? chipped : ROD, 25 * i, i == 0);
        }
        Path asked = photograph(folder.resolve("asked.png"), chipped, 10, true);

        assertThat(run(List.of("match", "--gallery", folder.resolve("taught"), asked)))
                .contains("is left out: it is a speck", "4.png is left out: it differs", "OUT_OF_TOLERANCE")
                .doesNotContain("MATCHED");
        try (TestLine line = new TestLine()) {
            assertThat(run(line.command("gallery", "add", folder.resolve("taught"))))
                    .contains("taught 5 entries", "it is a speck", "4.png is left out");
        }
    }

    private static Path photograph(Path file, Shape part, double angle, boolean speck) throws IOException {
        BufferedImage image = new BufferedImage(640, 640, BufferedImage.TYPE_BYTE_GRAY);
        Ring outline = part.outline().moved(Similarity.of(4, angle, 320, 320, false));
        for (int y = 0; y < 640; y++) {
            for (int x = 0; x < 640; x++) {
                boolean dark = outline.contains(x, y) || (speck && Math.hypot(x - 60, y - 40) < 12);
                image.getRaster().setSample(x, y, 0, dark ? 20 : 230);
            }
        }
        ImageIO.write(image, "png", file.toFile());
        return file;
    }

    @Test
    void aRollbackSaysWhatItRemovesAndThatNoPartWillGetABin() {
        try (TestLine line = new TestLine()) {
            long early = line.teach(List.of(Samples.ELL));
            line.teach(List.of(Samples.WEDGE));
            line.change(RecipePlans.set("day", new Recipe(Map.of("ell", 1), 0)).then(RecipePlans.use("day", null)));
            line.send(List.of(Samples.ELL));

            assertThat(run(line.command("gallery", "rollback", early, "--preview")))
                    .contains(
                            "It removes wedge-1 (wedge)", "every part gets bin 0", "1 were sorted, and are turned away")
                    .doesNotContain("sorted from now on");
        }
    }

    @Test
    void aCommandLearnsFromTheRunningServiceThatItsLabelsAreOrganic() throws IOException {
        try (TestLine line = new TestLine()) {
            line.teach(List.of(ROD));
            line.serve(MatchSettings.of(Profile.ORGANIC));

            assertThat(run(line.command("gallery", "add", write("leaf.jsonl", Samples.WEDGE.withLabel("rod")))))
                    .contains("taught 1 entry");
        }
    }
}
