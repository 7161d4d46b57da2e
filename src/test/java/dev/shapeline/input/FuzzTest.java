package dev.shapeline.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.input.source.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.apache.commons.io.FileUtils;

/** However a file is damaged, it gives shapes or one line that names it. */
class FuzzTest {
    private record Sample(String name, String text) {}

    private static final List<Sample> SAMPLES = List.of(
            new Sample("a.jsonl", """
                    {"id":"a","label":"b","points":[[0,0],[9,0],[0,9]],"holes":[[[1,1],[2,1],[1,2]]],"frame":[9,9],"flipped":"reject"}
                    """),
            new Sample(
                    "a.csv",
                    "title\nid;ring;x (mm);y (mm)\na;0;0;0\na;0;\"9,5\";0\na;0;0;9\n\na;1;1;1\na;1;2;1\na;1;1;2\n"),
            new Sample("a.txt", "0 0\n9.5 0\n0 9\n\n1 1\n2 1\n1 2\n"),
            new Sample("a.wkt", "MULTIPOLYGON (((0 0, 9 0, 0 9, 0 0), (1 1, 2 1, 1 2, 1 1)))\nPOLYGON EMPTY\n"),
            new Sample("a.json", "[[[[0,0]],[[9,0]],[[0,9]]],[[1,1],[2,1],[1,2]]]"),
            new Sample("a.json", """
                    {"annotations":[{"segmentation":[[0,0,9,0,0,9]]},{"segmentation":{"size":[7,6],"counts":[8,4,3,4,3,4,16]}}]}
                    """),
            new Sample("a.json", """
                    {"shapes":[{"shape_type":"circle","points":[[0,0],[9,0]]},{"label":"hole","points":[[1,1],[2,1],[1,2]]}]}
                    """),
            new Sample("a.json", AnnotationsTest.labelMeMask()),
            new Sample("a.json", """
[{"image_id":1,"segmentation":[[0,0,9,0,0,99]]},{"image_id":2,"segmentation":{"size":[7,6],"counts":"843000="}}]
"""),
            new Sample("a.geojson", """
{"type":"FeatureCollection","features":[{"type":"Feature","properties":{"name":"a"},"geometry":{"type":"MultiPolygon",
"coordinates":[[[[0,0],[9,0],[0,9],[0,0]]]]}},{"type":"MultiLineString","coordinates":[[[0,0],[9,0],[0,9],[0,0]]]}]}
"""),
            new Sample("a.txt", "0 0.1 0.1 0.7 0.1 0.1 0.6\n1 0.5 0.5 0.2 0.2\n2 0.1 0.1 0.7 0.1 0.1 0.6 0.9\n"),
            new Sample("a.csv", "0,1\n10,10\n18,10\n18,14\n10,14\n"),
            new Sample("a.json", "[[[0,0],[40,0],[40,40],[0,40]],[[1,0],[40,1],[39,40],[0,39]],[[9,9],[20,9],[9,9]]]"),
            new Sample("a.svg", """
<svg inkscape:version="0.48" width="9mm" height="9mm"><path d="M0 0H40V40H0Z" fill="navy"/><g id="etch"><circle r="2"/></g>
<path d="M2 2h20v20h-20zM4 4h5v5h-5z" fill="white"/><polygon points="9 9 30 9 9 30 30 30"/><circle cx="9" cy="9" r="3"/></svg>
"""),
            new Sample(
                    "a.dxf",
                    DxfReaderTest.dxf(
                            "",
                            "0 LWPOLYLINE 70 1 10 0 20 0 10 80 20 0 10 80 20 40 10 0 20 40 0 LWPOLYLINE 10 80 20 0 10 99 20 0 10 99 20 40 10 80 20 40"
                                    + " 0 CIRCLE 10 20 20 20 40 5 0 CIRCLE 62 1 10 20 20 20 40 8 0 ARC 10 20 20 20 40 6 50 0 51 270"
                                    + " 0 LWPOLYLINE 10 0 20 20 10 -9 20 30 10 -20 20 30 0 LWPOLYLINE 70 1 10 0 20 20 10 -2 20 21 10 -1 20 23"
                                    + " 0 LWPOLYLINE 70 1 10 50 20 10 10 60 20 10 10 60 20 20 0 LWPOLYLINE 10 52 20 10 10 54 20 5 10 56 20 10")),
            new Sample("a.csv", "ROI,side,x,y\n1,a,0,0\n1,a,9,0\n1,a,0,9\n2,b,20,0\n2,b,29,0\n2,b,20,9\n"),
            new Sample("a.svg", """
                    <svg viewBox="0 0 40 40"><mask id="m"><rect width="30" height="30" fill="white"/><circle cx="9" cy="9" r="3"/></mask>
                    <clipPath id="c" clipPathUnits="objectBoundingBox"><path d="M0 0L1 0L0.5 1z"/></clipPath>
                    <g clip-path="url(#c)" transform="scale(1)"><path d="M1 1h35v20h-35z" mask="url(#m)"/><path d="M0 9h40" stroke="red"/></g></svg>
                    """),
            new Sample("a.svg", """
                    <svg width="9mm" viewBox="0 0 9 9"><style>.a{fill:white}</style><g transform="scale(2)" id="g">
                    <path d="M0 0 h9 a4 4 0 0 1 0 8 C 1 9 2 9 0 8 z"/><circle class="a" cx="3" cy="3" r="1"/></g>
                    <use href="#g" x="40"/><rect x="1" width="3" height="30" rx="1"/></svg>
                    """),
            new Sample(
                    "a.dxf",
                    DxfReaderTest.dxf(
                            "0 SECTION 2 HEADER 9 $INSUNITS 70 4 0 ENDSEC 0 SECTION 2 BLOCKS 0 BLOCK 2 B 0 CIRCLE 10 0 20 0 40 1 0 ENDBLK 0 ENDSEC",
                            "0 INSERT 2 B 10 5 20 5 41 1 0 LWPOLYLINE 10 20 20 0 42 0.1 10 0 20 0 10 0 20 20 0 ARC 10 0 20 0 40 20 50 0 51 90"
                                    + " 0 SPLINE 70 1 11 30 21 0 11 40 21 0 11 35 21 9 0 ELLIPSE 10 60 20 0 11 5 21 0 40 0.5"
                                    + " 0 SPLINE 70 11 71 2 40 0 40 0 40 0 40 1 40 1 40 1 10 80 20 0 10 85 20 9 10 90 20 0")));

    private static final List<String> INTRUDERS = List.of(
            "",
            "0",
            "1",
            "-1",
            "7",
            "0.5",
            "1e308",
            "1e999",
            "1e-320",
            "99999999999",
            "NaN",
            "null",
            "[]",
            "{}",
            "\"",
            "\n",
            "\u001b");

    @Property(tries = 2500, seed = "6", shrinking = ShrinkingMode.OFF)
    void damagedText(@ForAll Random random) {
        Sample sample = SAMPLES.get(random.nextInt(SAMPLES.size()));
        String text = damaged(sample.text(), random);
        Reading reading = new Reading();
        reading.imageSize = new ImageSize(60, 40);
        survives(sample.name(), text, () -> reading.text(sample.name(), text));
    }

    /** Points on a coarse grid make every kind of touching, doubling and crossing. */
    @Property(tries = 300, seed = "9", shrinking = ShrinkingMode.OFF)
    void aTangleBesideAPlateLeavesItsHole(@ForAll Random random) {
        boolean svg = random.nextBoolean();
        StringBuilder body = new StringBuilder(
                svg
                        ? "<rect x='100' width='80' height='40'/><circle cx='120' cy='20' r='5'/>"
                        : DxfReaderTest.rectangle(100, 0, 180, 40) + DxfReaderTest.circle(120, 20, 5));
        for (int lines = 1 + random.nextInt(6); lines > 0; lines--) {
            StringBuilder points = new StringBuilder();
            for (int count = 2 + random.nextInt(5); count > 0; count--) {
                double x = 10 * random.nextInt(4) + (random.nextInt(8) == 0 ? Math.pow(10, -random.nextInt(7)) : 0);
                points.append(svg ? " " : " 10 ")
                        .append(x)
                        .append(svg ? " " : " 20 ")
                        .append(10 * random.nextInt(4));
            }
            String style = List.of("", "", "fill='white'", "fill-rule='evenodd'", "stroke='red'")
                    .get(random.nextInt(5));
            body.append(
                    svg
                            ? "<polyline " + style + " points='" + points + "'/>"
                            : " 0 LWPOLYLINE 70 " + random.nextInt(2) + points);
        }
        String name = svg ? "a.svg" : "a.dxf";
        String text = svg ? "<svg>" + body + "</svg>" : DxfReaderTest.dxf("", body.toString());
        AtomicBoolean read = new AtomicBoolean();
        survives(name, text, () -> {
            assertThat(Reading.summary(new Reading().text(name, text))).as(text).contains("3121/1");
            read.set(true);
        });
        // A tangle that looks like an outline with a gap is rightly refused, but a third of each kind must be read.
        Statistics.label(name)
                .collect(read.get())
                .coverage(seen -> seen.check(true).percentage(share -> share > 33));
    }

    @Property(tries = 100, seed = "8", shrinking = ShrinkingMode.OFF)
    void damagedClassNames(@ForAll Random random) throws IOException {
        String yaml = damaged(
                random.nextBoolean() ? "nc: 2\nnames: [bolt, 'nut']\n" : "names:\n  0: bolt\n  1: nut\n", random);
        Path folder = Files.createTempDirectory("shapeline");
        try {
            Files.writeString(folder.resolve("data.yaml"), yaml);
            Path labels = Files.writeString(folder.resolve("a.txt"), "1 0.1 0.1 0.7 0.1 0.1 0.6");
            Reading reading = new Reading();
            reading.imageSize = new ImageSize(60, 40);
            survives("data.yaml", yaml, () -> reading.path(labels));
        } finally {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }

    private static String damaged(String text, Random random) {
        List<String> tokens = new ArrayList<>(List.of(text.split("(?<![\\w.])|(?![\\w.])", -1)));
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(tokens.size());
            // Mostly words and numbers, so that the damage gets past the syntax.
            for (int tries = random.nextInt(6); tries > 0 && !tokens.get(at).matches("[\\d.]+"); tries--) {
                at = random.nextInt(tokens.size());
            }
            List<String> choices = random.nextBoolean() ? INTRUDERS : tokens;
            tokens.set(at, choices.get(random.nextInt(choices.size())));
        }
        return String.join("", random.nextInt(10) == 0 ? tokens.subList(0, random.nextInt(tokens.size())) : tokens);
    }

    @Property(tries = 100, seed = "7", shrinking = ShrinkingMode.OFF)
    void damagedImages(@ForAll Random random) throws IOException {
        String format = List.of("png", "jpg", "bmp", "gif", "tif", "pnm").get(random.nextInt(6));
        byte[] file = PhotoReaderTest.plate(format);
        file[random.nextInt(Math.min(200, file.length))] ^= (byte) (1 << random.nextInt(8));
        survives("a." + format, format, () -> new Reading().bytes("a." + format, file));
    }

    private static void survives(String name, String content, Runnable read) {
        try {
            read.run();
        } catch (InputException e) {
            assertThat(e.getMessage()).as(content).contains(name).doesNotContain("\n", "\u001b");
        } catch (RuntimeException e) {
            throw new AssertionError("crashed on " + content, e);
        }
    }
}
