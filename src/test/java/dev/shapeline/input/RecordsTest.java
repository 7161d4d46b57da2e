package dev.shapeline.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.Lines;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordsTest {
    private static final String GOOD = "{\"id\":\"caf\u00e9\",\"points\":[[0,0],[4,0],[0,3]]}\n";
    private final Reading reading = new Reading();

    @Property(tries = 100, seed = "1")
    void whatIsWrittenReadsBackEqual(@ForAll long seed) {
        Random random = new Random(seed);
        Ring ring = Ring.of(random.doubles(20)
                .map(v -> (v - 0.5) * Math.pow(10, random.nextInt(24) - 12))
                .toArray());
        Teaching teaching = new Teaching(random.nextDouble(), random.nextBoolean(), "left", new Point(-0.0, 2));
        Shape shape = new Shape(
                "a\"\n" + seed,
                "\u87ba\u6bcd",
                ring,
                List.of(Reading.ELL),
                0.1,
                new ImageSize(640, 480),
                null,
                null,
                new Capture(Instant.ofEpochSecond(random.nextInt(), 1_000), Map.of("trigger", "81")),
                teaching);
        assertThat(reading.one("a.jsonl", ShapeJson.line(shape))).isEqualTo(shape);
    }

    @Test
    void unusableGeometryIsLeftToTheMatcher() {
        List<Shape> shapes =
                reading.text("a.jsonl", "{\"points\":[]}\n\n{\"id\":7,\"points\":[[NaN,null]],\"x\":{\"y\":[]}}");
        assertThat(shapes.get(0).id()).endsWith("a.jsonl#1");
        assertThat(shapes.get(0).outline().size()).isZero();
        assertThat(shapes.get(1)).isEqualTo(Shape.of("7", null, Ring.of(Double.NaN, Double.NaN)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"id":"a"}                       | has no "points"
            {"points":[[1,2,3]]}             | [x, y] pairs
            {"points":[["1","2"]]}           | [x, y] pairs
            {"points":[[1,2]                 | ends too early
            {"points":[]}{"points":[]}       | one JSON object a line
            {"points":[],"points":[]}        | Duplicate
            {"points":[],"mm_per_unit":1}    | is spelled "mmPerUnit"
            {"points":[],"tolerance":"1"}    | must be a number
            {"points":[],"flipped":true}     | "accept" or "reject"
            {"points":[],"captured_at":"x"}  | is spelled "capturedAt"
            {"points":[],"capturedAt":17}    | a time with its zone
            [1]                              | expected a JSON object
            """)
    void aBadLineIsNamed(String line, String cause) {
        assertThatThrownBy(() -> reading.text("a.jsonl", GOOD + line))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("a.jsonl, line 2", cause);
    }

    @Test
    void windowsFilesReadAsCleanOnes() {
        String windows = "\ufeff" + GOOD.replace("\n", "\r\n");
        List<Shape> clean = reading.text("a.jsonl", GOOD);
        assertThat(reading.text("A.JSONL", windows)).isEqualTo(clean);
        assertThat(reading.bytes("a.jsonl", windows.getBytes(StandardCharsets.UTF_16LE)))
                .isEqualTo(clean);
        assertThatThrownBy(() -> reading.bytes("a.jsonl", GOOD.getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageContaining("not UTF-8");
    }

    @Test
    void aTruncatedArchiveIsRefused() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            out.write(GOOD.repeat(3).getBytes(StandardCharsets.UTF_8));
        }
        assertThat(reading.bytes("a.jsonl.gz", packed.toByteArray())).hasSize(3);
        assertThatThrownBy(() -> reading.bytes("a.jsonl.gz", Arrays.copyOf(packed.toByteArray(), packed.size() - 12)))
                .hasMessageContaining("cut short");
    }

    @Test
    void anEndlessLineIsRefused() {
        assertThatThrownBy(() -> reading.text("a.jsonl", " ".repeat(Lines.LONGEST + 100_000)))
                .hasMessageContaining("line 1: the line is longer");
    }
}
