package dev.shapeline.cli;

import static dev.shapeline.cli.Commands.ok;
import static dev.shapeline.testing.PhotoBytes.covered;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.camera.Gamma;
import dev.shapeline.testing.FrontLit;
import dev.shapeline.testing.FrontLit.Kind;
import dev.shapeline.testing.PhotoBytes;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Washers;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Photos with shadows, glints and stains are sorted with no flags. */
class FrontLitTest {
    @TempDir
    Path folder;

    private Path photo(Kind kind, int seed) throws IOException {
        return Files.write(folder.resolve(kind + "-" + seed + ".png"), FrontLit.photo(kind, seed));
    }

    private static List<String> verdicts(String table) {
        return table.lines().skip(1).map(line -> line.split(" +", -1)[1]).toList();
    }

    @Test
    void goodPartsPassAndABurrOrAMissingBoreDoesNot() throws IOException {
        Program.Result result = Commands.result(List.of(
                "match",
                "--gallery=" + FrontLit.samples(folder),
                photo(Kind.GOOD, 11).toString(),
                photo(Kind.GOOD, 12).toString(),
                photo(Kind.BURRED, 13).toString(),
                photo(Kind.UNPIERCED, 14).toString(),
                photo(Kind.EMPTY, 15).toString()));
        assertThat(verdicts(result.out()))
                .as(result.out() + result.err())
                .containsExactly("MATCHED", "MATCHED", "OUT_OF_TOLERANCE", "OUT_OF_TOLERANCE", "INVALID");
        assertThat(result.err()).contains("photos are traced by", "The samples then agree to", "have glints");
        assertThat(result.out().lines().filter(line -> line.contains("BURRED")))
                .singleElement()
                .asString()
                .contains("a shadow");
        assertThat(result.out().lines().filter(line -> line.contains("UNPIERCED")))
                .singleElement()
                .asString()
                .doesNotContain("glint");
    }

    @Test
    void theReportShowsARejectedPartsTraceOnItsPhoto() throws IOException {
        Path asked = Files.createDirectories(folder.resolve("asked/plate"));
        Files.move(photo(Kind.BURRED, 13), asked.resolve("burred.png"));
        Path report = folder.resolve("report.html");
        ok("evaluate", "--gallery", FrontLit.samples(folder), "--report", report, folder.resolve("asked"));
        assertThat(report).content().contains("data:image/jpeg", "class=\"trace\"", "img-src data:");
        Path camera = Files.writeString(
                folder.resolve("camera.json"), Washers.camera(0.25).json());
        Path calibrated = folder.resolve("calibrated.html");
        ok(
                "evaluate",
                "--camera",
                camera,
                "--gallery",
                FrontLit.samples(folder),
                "--report",
                calibrated,
                folder.resolve("asked"));
        assertThat(closeUp(calibrated))
                .as("a camera moves no place on the photo")
                .isEqualTo(closeUp(report));
    }

    private static String closeUp(Path report) throws IOException {
        return Pattern.compile("data:image/jpeg[^\"]+")
                .matcher(Files.readString(report))
                .results()
                .findFirst()
                .orElseThrow()
                .group();
    }

    /** A bright plate that fills a third of a dark frame, with holes of one size at these distances from its middle. */
    private Path plate(String name, int... holes) throws IOException {
        return scene(
                name,
                (x, y, channel) -> 0.05
                        + 0.8
                                * covered(Math.min(60 - Math.abs(x - 90), 40 - Math.abs(y - 70)))
                                * covered(IntStream.of(holes)
                                        .mapToDouble(at -> Math.hypot(x - 90 - at, y - 70) - 9)
                                        .min()
                                        .orElseThrow()));
    }

    private Path scene(String name, PhotoBytes.Scene scene) throws IOException {
        Path file = folder.resolve(name + ".png");
        Files.createDirectories(file.getParent());
        return Files.write(
                file,
                PhotoBytes.encoded(
                        PhotoBytes.exposed(
                                new BufferedImage(180, 140, BufferedImage.TYPE_BYTE_GRAY),
                                scene,
                                Gamma.LINEAR,
                                255,
                                0.004),
                        "png"));
    }

    @Test
    void brightPlatesWithHolesAtDifferentPlacesAreNoLitField() throws IOException {
        for (int n = 0; n < 2; n++) {
            plate("plates/near/" + n, 5);
            plate("plates/both/" + n, -5, 40);
        }
        assertThat(verdicts(ok("match", "--gallery", folder.resolve("plates"), plate("good", 5), plate("moved", 25))))
                .containsExactly("MATCHED", "OUT_OF_TOLERANCE");
    }

    @Test
    void aPadOnWhichALabelsPartsMoveIsALitField() throws IOException {
        for (int n = 0; n < 3; n++) {
            plate("pad/disc/" + n, 12 * n);
        }
        assertThat(verdicts(ok("match", "--gallery", folder.resolve("pad"), plate("elsewhere", 35))))
                .containsExactly("MATCHED");
    }

    @Test
    void ignoringThePartsHolesDoesNotLiftALabelsRule() throws IOException {
        plate("asked/plate/good", 5);
        Path entries = Files.writeString(folder.resolve("plate.jsonl"), ok("trace", folder.resolve("asked")));
        String table = ok("match", "--ignore-holes", "--gallery", entries, plate("good", 5));
        assertThat(table).doesNotContain("MATCHED").contains("--ignore-holes fills", "teach the label again");
        Path report = folder.resolve("report.html");
        Program.Result scored = Commands.result(List.of(
                "evaluate",
                "--ignore-holes",
                "--gallery=" + entries,
                "--report=" + report,
                folder.resolve("asked").toString()));
        assertThat(scored.err()).contains("--ignore-holes fills");
        byte[] jpeg = Base64.getDecoder().decode(closeUp(report).split(",", -1)[1]);
        assertThat(ImageIO.read(new ByteArrayInputStream(jpeg)).getWidth())
                .as("the whole plate is shown")
                .isGreaterThan(120);
    }

    @Test
    void teachingNamesASampleWhoseBurrItTakesForLint() throws IOException {
        StringBuilder samples = new StringBuilder();
        for (int n = 0; n < 12; n++) {
            samples.append("""
                    {"id": "s%d", "label": "wedge", "tracing": {"way": "edges", "step": 0.3}, "pixelGrid": [1, 0], \
                    "points": [[0, 0], [%d, 0], [%d, %d], [%d, 0], [420, 0], [420, 100], [0, 60]]}
                    """.formatted(n, 20 + 30 * n, 24 + 30 * n, n % 4 == 3 ? -6 : 0, 28 + 30 * n));
        }
        Path file = Files.writeString(folder.resolve("wedges.jsonl"), samples);
        assertThat(Commands.result(List.of("match", "--gallery=" + file, file.toString()))
                        .err())
                .containsPattern("s(3|7|11) is taught, though .* taken for lint");
    }

    @Test
    void aStatedWayWins() throws IOException {
        assertThat(verdicts(
                        ok("match", "--gallery", FrontLit.samples(folder), "--tracing=contrast", photo(Kind.GOOD, 11))))
                .doesNotContain("MATCHED");
        assertThat(Commands.run(
                        1,
                        List.of("trace", "--tracing=magic", photo(Kind.GOOD, 11).toString())))
                .contains("strong-edges");
    }

    @Test
    void oneSampleChoosesByItsEdges() throws IOException {
        Program.Result result = Commands.result(List.of(
                "match",
                "--ignore-holes",
                "--gallery=" + photo(Kind.GOOD, 1),
                photo(Kind.GOOD, 12).toString()));
        assertThat(verdicts(result.out())).as(result.out() + result.err()).containsExactly("MATCHED");
        assertThat(result.err()).contains("rests on one sample");
    }
}
