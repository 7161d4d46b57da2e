package dev.shapeline.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shapeline.input.source.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabelFileTest {
    @TempDir
    Path folder;

    @Test
    void everyWayOfSavingGivesTheSameLabels() throws IOException {
        for (byte[] saved : List.of(
                "# Line 3\nAudit,\n,\nid,label\n1,\"Größe, M8\"\n2,nut".getBytes(UTF_8),
                "id,label\n1,\"Größe, M8\"\n2,nut\n3,\n2,nut\n".getBytes(UTF_8),
                "\ufeffsep=;\r\n\"Label\";Note;\"ID\"\r\nGröße, M8;x;1\r\n nut ;;2\r\n;;\r\n".getBytes(UTF_8),
                "\ufeffid\tlabel\r\n1\tGröße, M8\r\n\r\n2\tnut".getBytes(UTF_16LE),
                "{\"id\":1,\"label\":\"Größe, M8\"}\n{\"id\":\"2\",\"label\":\"nut\"}\n{\"id\":3,\"label\":null}"
                        .getBytes(UTF_8))) {
            assertThat(LabelFile.read(Files.write(folder.resolve("labels"), saved)))
                    .isEqualTo(Map.of("1", "Größe, M8", "2", "nut"));
        }
    }

    @Test
    void accentsMayBeInEitherNormalForm() throws IOException {
        Path file = Files.writeString(
                folder.resolve("labels.csv"), "id,label\nO\u0308se.png,O\u0308se\n\u00d6se.png,\u00d6se");
        Map<String, String> labels = LabelFile.read(file);
        assertThat(labels.get("\u00d6se.png")).isEqualTo("\u00d6se");
        assertThat(labels.get("O\u0308se.png")).isEqualTo("\u00d6se");
    }

    @Test
    void faultsNameTheLineAndTheCause() throws IOException {
        Map<String, String> faults = Map.of(
                "1,nut", "line 1: expected a heading",
                "id,label\n1,nut\n1,bolt", "line 3: \"1\" is already labelled \"nut\"",
                "id,label\n,nut", "line 2: the label \"nut\" has no id",
                "id,label\n1,\"nut", "line 2: a quote is not closed",
                "id,label\n1,Größe", "save the file as UTF-8",
                "{\"id\":1,", "line 1: the JSON ends too early",
                "{\"id\":1,\"part\":\"nut\"}", "no line has both an id and a label");
        for (Map.Entry<String, String> fault : faults.entrySet()) {
            Path file = Files.writeString(folder.resolve("labels.csv"), fault.getKey(), ISO_8859_1);
            assertThatThrownBy(() -> LabelFile.read(file))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll("labels.csv", fault.getValue());
        }
    }
}
