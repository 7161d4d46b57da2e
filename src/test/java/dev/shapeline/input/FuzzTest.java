package dev.shapeline.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.input.source.InputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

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
                                    + " 0 SPLINE 70 1 71 2 40 0 40 0 40 0 40 1 40 1 40 1 10 80 20 0 10 85 20 9 10 90 20 0")));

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

    @Property(tries = 2000, seed = "6", shrinking = ShrinkingMode.OFF)
    void damagedText(@ForAll Random random) {
        Sample sample = SAMPLES.get(random.nextInt(SAMPLES.size()));
        List<String> tokens = new ArrayList<>(List.of(sample.text().split("(?<![\\w.])|(?![\\w.])", -1)));
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int at = random.nextInt(tokens.size());
            // Mostly words and numbers, so that the damage gets past the syntax.
            for (int tries = random.nextInt(6); tries > 0 && !tokens.get(at).matches("[\\d.]+"); tries--) {
                at = random.nextInt(tokens.size());
            }
            List<String> choices = random.nextBoolean() ? INTRUDERS : tokens;
            tokens.set(at, choices.get(random.nextInt(choices.size())));
        }
        String text =
                String.join("", random.nextInt(10) == 0 ? tokens.subList(0, random.nextInt(tokens.size())) : tokens);
        survives(sample.name(), text, () -> new Reading().text(sample.name(), text));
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
