package dev.shapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.geometry.Rings;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Zone;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Screw;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GaugingIT {
    /** A plate of 60 by 30 mm, with a bore of 8 at (15, 10), where y runs up. */
    private static final String DXF = String.join(
            "\n",
            "0 SECTION 2 HEADER 9 $INSUNITS 70 4 0 ENDSEC 0 SECTION 2 ENTITIES 0 LWPOLYLINE 90 4 70 1 10 0 20 0 10 60 20 0 10 60 20 30 10 0 20 30 0 CIRCLE 10 15 20 10 40 4 0 ENDSEC 0 EOF"
                    .split(" ", -1));

    @TempDir
    Path folder;

    @Test
    void whatGalleryCheckProposesForADrawingCanBePasted() throws IOException {
        Path drawing = Files.writeString(folder.resolve("plate.dxf"), DXF);
        String proposed = run("gallery check " + drawing)
                .out()
                .lines()
                .filter(line -> line.startsWith("MEASURES"))
                .findFirst()
                .orElseThrow();
        String flags = proposed.substring(proposed.indexOf("--measure"));

        Program.Result table =
                run("match --format table --tolerance 1 --gallery " + drawing + " " + flags + " " + parts(8, 8.3));

        assertThat(flags).contains("--measure hole1:diameter:15,10:7.92..8.08");
        assertThat(table.out().lines().skip(1))
                .as(table.err())
                .satisfiesExactly(
                        good -> assertThat(good).contains("MATCHED", "length 60.000, width 30.000, hole1 8.000"),
                        wide -> assertThat(wide).contains("OUT_OF_TOLERANCE", "hole1 8.300 (out)"));
    }

    @Test
    void aThreadIsFoundAndHeldToItsClass() throws IOException {
        Path entry = screws("screw.jsonl", 5.9);

        Program.Result check = run("gallery check " + entry);
        Program.Result table = run("match --format table --tolerance 0.5 --thread M6x1-6g --gallery " + entry + " "
                + screws("parts.jsonl", 5.95, 5.65));
        Program.Result other = run("match --thread M8 --gallery " + entry + " " + entry);

        assertThat(check.out()).as(check.err()).contains("screw: --thread M6x1-6g", "--measure length-under-head:");
        assertThat(table.out().lines().skip(1))
                .as(table.err())
                .satisfiesExactly(
                        good -> assertThat(good).contains("MATCHED", "major-diameter 5.950"),
                        thin -> assertThat(thin)
                                .contains("OUT_OF_TOLERANCE", "major-diameter is 5.65, below its limit of 5.794"));
        assertThat(other.status()).isEqualTo(1);
        assertThat(other.err()).contains("5.9 mm across with a pitch of 1 mm, which is not M8");
    }

    private Path screws(String file, double... majors) throws IOException {
        return Files.write(
                folder.resolve(file),
                Arrays.stream(majors)
                        .mapToObj(major -> new Screw(20, 1, major, 4.72, 0, 9.6).at(major))
                        .map(ring -> IntStream.range(0, ring.size())
                                .mapToObj(i -> List.of(ring.x(i), ring.y(i)))
                                .toList())
                        .map(points -> "{\"label\": \"screw\", \"mmPerUnit\": 1, \"points\": " + points + "}")
                        .toList());
    }

    @Test
    void aZoneIsGivenInTheDrawingsCoordinatesAndAStudyTakesTheViews() throws IOException {
        String taught = " --tolerance 1 --gallery " + Files.writeString(folder.resolve("plate.dxf"), DXF);

        Program.Result zoned = run("match --format table --zone 10,5:20,15:0.05" + taught + " " + parts(8, 8.3));
        Program.Result study = run("evaluate --repeatability --reference bore=8 --measure bore:diameter:19,10:7.7..8.3"
                + taught + " " + parts(8, 8.01, 8.02));
        Program.Result misplaced = run("match --measure bore:diameter:19,-10" + taught + " " + parts(8));

        assertThat(zoned.out()).as(zoned.err()).containsSubsequence("MATCHED", "OUT_OF_TOLERANCE");
        assertThat(study.out())
                .as(study.err())
                .containsPattern("plate +bore +3 +8.0100 +0.0100 +0.0200 +0.0100 +10.0%");
        assertThat(misplaced.status()).isEqualTo(1);
        assertThat(misplaced.err()).contains("plate.dxf", "measure \"bore\"", "nearest edge");
    }

    @Test
    void flagsMayLeaveALimitOpenButNotBeMalformed() {
        MeasureOptions.MeasureText measure = new MeasureOptions.MeasureText();
        assertThat(measure.convert("top gap:Distance:-1,2.5:3,4:..5.5"))
                .isEqualTo(new Measure(
                        "top gap", Measure.Kind.DISTANCE, List.of(new Point(-1, 2.5), new Point(3, 4)), null, 5.5));
        assertThat(measure.convert("a:diameter:1,2:8..").min()).isEqualTo(8);
        assertThat(new MeasureOptions.ZoneText().convert("0,0:9,0:9,9:ignore"))
                .isEqualTo(new Zone(Ring.of(0, 0, 9, 0, 9, 9), null));
        for (String bad : List.of(
                "diameter:1,2", "a:girth:1,2", "a:diameter:1,2:7,9..8,1", "a:diameter:1,2:7...8", "a:diameter:1,2:8")) {
            assertThatThrownBy(() -> measure.convert(bad)).hasMessageContaining("is not a measure");
        }
        assertThatThrownBy(() -> new MeasureOptions.ZoneText().convert("0,0:9,9"))
                .hasMessageContaining("is not a zone");
    }

    private Path parts(double... bores) throws IOException {
        return Files.write(
                folder.resolve("parts.jsonl"),
                Arrays.stream(bores)
                        .mapToObj(bore -> {
                            Ring hole = Rings.circle(15, -10, bore / 2);
                            return "{\"mmPerUnit\":1,\"points\":[[0,0],[60,0],[60,-30],[0,-30]],\"holes\":["
                                    + IntStream.range(0, hole.size())
                                            .mapToObj(i -> List.of(hole.x(i), hole.y(i)))
                                            .toList()
                                    + "]}";
                        })
                        .toList());
    }

    private Program.Result run(String arguments) {
        return Commands.result(List.of(arguments.split(" ", -1)));
    }
}
