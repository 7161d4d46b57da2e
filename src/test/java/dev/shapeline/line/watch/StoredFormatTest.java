package dev.shapeline.line.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shapeline.core.control.Summary;
import dev.shapeline.line.event.StoredFormat;
import dev.shapeline.line.watch.chart.ChartProcessor;
import dev.shapeline.line.watch.unknown.GroupProcessor;
import dev.shapeline.testing.Washers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class StoredFormatTest {
    private static final Path VERSION_1 = Path.of("src/test/resources/dev/shapeline/line/watch/stored-fields-1.txt");

    /** A field that is renamed would be read as missing, and its part of a line's state would be lost at an upgrade. */
    @Test
    void everyFieldOfTheFirstVersionIsStillWritten() throws IOException {
        Set<String> fields = new TreeSet<>();
        SplittableRandom random = new SplittableRandom(1);
        try (WatchRig line = new WatchRig()) {
            line.teach(Washers.gauged(Washers.drawing("washer", 10, 5), 9.9, 10.1));
            for (int n = 0; n < 50; n++) {
                line.send(Washers.seen(Washers.drawing("", 10, n < 40 ? 5 : 5.1), "w", random));
            }
            line.settled().send(Washers.drawing("held", 10, 5));
            for (String store :
                    List.of(FirstAnswers.SEEN, ChartProcessor.HELD, ChartProcessor.SERIES, GroupProcessor.GROUPS)) {
                line.stored(store)
                        .values()
                        .forEach(value -> collect(store, StoredFormat.read(value, JsonNode.class), fields));
            }
            line.stored(ChartProcessor.SERIES)
                    .forEach((key, value) -> assertThat(value[0]).isEqualTo((byte) 1));
        }

        assertThat(fields).containsAll(Files.readAllLines(VERSION_1));
    }

    /** Each field with the name of the one that holds it. */
    private static void collect(String holder, JsonNode value, Set<String> fields) {
        if (value.isArray()) {
            value.forEach(item -> collect(holder, item, fields));
        }
        for (Map.Entry<String, JsonNode> field : value.properties()) {
            fields.add(holder + "." + field.getKey());
            collect(field.getKey(), field.getValue(), fields);
        }
    }

    @Test
    void aLaterVersionIsRefusedAndAnAddedFieldIsNot() {
        assertThatThrownBy(() -> StoredFormat.read("\2{}".getBytes(UTF_8), Summary.class))
                .hasMessageContaining("format 2");
        assertThat(StoredFormat.read("\1{\"count\":3,\"later\":1}".getBytes(UTF_8), Summary.class)
                        .count())
                .isEqualTo(3);
    }
}
