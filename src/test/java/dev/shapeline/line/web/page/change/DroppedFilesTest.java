package dev.shapeline.line.web.page.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.testing.Samples;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DroppedFilesTest {
    private static final TeachingForm BLANK = TeachingFormTest.form();
    private static final String TRIANGLE = "[[0, 0], [70, 0], [10, 25]]";

    @Test
    void aPhotoIsNamedAfterItsFileAndTakesTheScaleThatWasTyped() throws IOException {
        byte[] photo = Files.readAllBytes(Path.of("examples/photos/taught/washer/1.jpg"));
        assertThat(one("Scheibe ü.jpg", photo)
                        .entries(
                                TeachingFormTest.form("tolerance", "2%", "mmPerUnit", "0,1"),
                                null,
                                List.of(),
                                warning -> {}))
                .singleElement()
                .satisfies(entry -> {
                    assertThat(entry.id()).isEqualTo("Scheibe ü.jpg");
                    assertThat(entry.label()).isEqualTo("Scheibe ü");
                    assertThat(entry.holes()).hasSize(1);
                    assertThat(entry.mmPerUnit()).isEqualTo(0.1);
                    assertThat(entry.teaching().tolerancePercent()).isEqualTo(2);
                });
    }

    @Test
    void recordsKeepTheirOwnLabelsAndScales() {
        String records =
                ShapeJson.line(Samples.ELL.withMmPerUnit(2.0)) + "\r\n" + ShapeJson.line(Samples.WEDGE) + "\r\n";
        assertThat(read("two.jsonl", records)).containsExactly(Samples.ELL.withMmPerUnit(2.0), Samples.WEDGE);
    }

    @Test
    void aFileThatCannotBeTaughtWholeIsRefusedWithItsCause() {
        String record = "{\"id\": \"ID\", \"points\": " + TRIANGLE + "}\n";
        String many = IntStream.rangeClosed(0, DroppedFiles.MOST_SHAPES)
                .mapToObj(i -> record.replace("ID", "p" + i))
                .collect(Collectors.joining());
        assertThatThrownBy(() -> read("a.jsonl", record + record)).hasMessageContaining("two shapes with the id");
        assertThatThrownBy(() -> read("a.jsonl", many)).hasMessageContaining("101 shapes");
        assertThatThrownBy(() -> read("a.jsonl", record.replace(TRIANGLE, "[[0, 0], [1, 1], [2, 2]]")))
                .hasMessageContaining("cannot teach");
        assertThatThrownBy(() -> read("a.jsonl", ShapeJson.line(Samples.ELL.withCamera("left"))))
                .hasMessageContaining("choose its camera, left");
        assertThatThrownBy(() -> read("a.docx", record)).hasMessageContaining("unknown type of file");
    }

    private static List<Shape> read(String name, String content) {
        return one(name, content.getBytes(UTF_8)).entries(BLANK, null, List.of(), warning -> {});
    }

    static DroppedFiles one(String name, byte[] content) {
        return DroppedFiles.of(
                new DroppedFiles.Manifest(List.of(new DroppedFiles.Listed(name, content.length)), List.of()),
                ByteBuffer.wrap(content));
    }
}
