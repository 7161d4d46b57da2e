package dev.shapeline.line.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.cli.Commands;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.testing.OtherSchemas;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a sender puts in a contour comes back as it was meant. */
class SendersIT {
    @TempDir
    Path folder;

    @AutoClose
    private final TestLine line = new TestLine();

    @Test
    void theTimeOfCaptureComesBackInWhicheverUnitItWasWritten() {
        Instant captured = Instant.parse("2026-03-02T06:00:00.123Z");
        Map.of("millis", 1L, "micros", 1_000L, "nanos", 1_000_000L).forEach((unit, perMilli) -> {
            Schema own =
                    new Schema.Parser().parse(Codecs.CONTOUR.text().replace("timestamp-micros", "timestamp-" + unit));
            GenericRecord contour = new GenericRecordBuilder(own)
                    .set("id", unit)
                    .set("points", List.of())
                    .set("capturedAt", captured.toEpochMilli() * perMilli)
                    .build();
            line.write(new ProducerRecord<>(
                    line.topics().contours().name(),
                    OtherSchemas.encode(line.cluster().registry(), contour)));
        });

        line.serve();

        assertThat(line.awaitAnswers(3))
                .extracting(event -> event.capture().capturedAt())
                .containsOnly(captured);
    }

    @Test
    void partsWithoutATriggerKeepTheirCamerasOrder() {
        line.send(List.of(
                Samples.seen(Samples.ELL, "a"),
                Samples.seen(Samples.ELL, "b").withCamera("top"),
                Samples.seen(Samples.ELL, "c").withCapture(Capture.NONE.withCamera("side")),
                Samples.triggered(Samples.seen(Samples.ELL, "d").withCamera("top"))));

        assertThat(line.records(line.topics().contours().name()))
                .extracting(record -> new String(record.key(), UTF_8))
                .containsExactlyInAnyOrder("", "top", "side", "d");
    }

    @Test
    void sendCarriesTimeAndAttributes() throws IOException {
        Path file = Files.writeString(folder.resolve("part.jsonl"), """
                {"id": "a", "points": [[0, 0], [70, 0], [10, 25]], "attributes": {"trigger": "4711"}, "capturedAt": "2026-03-02T09:15:30.25+01:00"}""");
        line.serve();

        Program.Result sent = Commands.result(line.command("send", "--wait", "--format", "jsonl", file));

        assertThat(line.answers().get(0).capture())
                .isEqualTo(new Capture(Instant.parse("2026-03-02T08:15:30.250Z"), Map.of("trigger", "4711")));
        assertThat(sent.out()).contains("\"trigger\":\"4711\"");
    }
}
