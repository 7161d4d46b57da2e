package dev.shapeline.interop;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's SQL, on a line that has been taught gallery.jsonl and sent belt.jsonl. */
@Timeout(300)
class FlinkSqlTest {
    private static final Instant CAPTURED = Instant.parse("2026-03-02T08:15:30.250Z");
    private static final TableEnvironment FLINK = TableEnvironment.create(EnvironmentSettings.inStreamingMode());

    @BeforeAll
    static void runTheManualsStatements() throws IOException {
        FLINK.getConfig().set("parallelism.default", "1");
        Pattern.compile("```sql\n(.*?);\n```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../docs/reference/events.md")))
                .results()
                .forEach(statement -> FLINK.executeSql(statement
                        .group(1)
                        .replace("127.0.0.1:9092", requireNonNull(System.getProperty("kafka"), "-Dkafka"))
                        .replace("http://127.0.0.1:8081", System.getProperty("registry"))));
    }

    @Test
    void theFlatTopicGivesMeasuresAndTimes() throws Exception {
        List<Row> rows = bothParts("SELECT * FROM widths");

        assertThat(rows.get(0).<Double>getFieldAs("width")).isCloseTo(20.2, within(0.02));
        assertThat(rows.get(0).getField("seen")).isEqualTo(CAPTURED);
        assertThat(rows.get(0).getField("label")).isEqualTo("ell");
        assertThat(rows.get(1).getField("width")).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"shapeline-parts", "shapeline-matches"})
    void theNestedTopicsGiveVerdictsAndTimes(String topic) throws Exception {
        List<Row> rows = bothParts("SELECT * FROM parts /*+ OPTIONS('topic' = '" + topic + "') */");

        assertThat(rows.get(0).getField("verdict")).isEqualTo("MATCHED");
        assertThat(rows.get(0).getField("captured")).isEqualTo(CAPTURED);
        assertThat(rows.get(1).getField("verdict")).isEqualTo("UNKNOWN");
    }

    /** The good part, and then the stranger. */
    @SuppressWarnings("try") // Flink declares any exception for closing its iterator.
    private static List<Row> bothParts(String query) throws Exception {
        Map<String, Row> byId = new TreeMap<>();
        try (CloseableIterator<Row> rows = FLINK.executeSql(query).collect()) {
            while (byId.size() < 2) {
                Row row = rows.next();
                byId.put(row.getFieldAs("id"), row);
            }
        }
        return List.copyOf(byId.values());
    }
}
