package dev.shapeline.line.service;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.client.DeadLetters;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.EventWriter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.settings.RecordLimits;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.testing.Http;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.LongStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Bad and huge records on a real broker, against the packaged service in a 512 MB heap. */
class BadRecordsIT {
    private static final byte[] KEY = {7};

    @TempDir
    Path folder;

    @AutoClose
    private final TestLine line = new TestLine();

    private Program serve() {
        return new Program(folder, line.command("serve", "--http-port", 0));
    }

    @Test
    void junkOnEitherTopicStopsNeitherTheStreamNorTheNextStart() {
        line.teach(List.of(ELL));
        int junk = Samples.undecodable(
                        line.writer(Codecs.CONTOUR, line.topics().contours().name()))
                .size();
        for (int run = 1; run <= 2; run++) {
            try (Program program = serve()) {
                String page = program.awaitReady();
                writeJunk();
                List<MatchEvent> answers =
                        line.ask(List.of(Samples.seen(ELL, "a"), Samples.seen(WEDGE, "b"), Samples.notANumber("c")));
                assertThat(answers)
                        .extracting(event -> event.answer().verdict())
                        .containsExactly(Verdict.MATCHED, Verdict.UNKNOWN, Verdict.INVALID);
                assertThat(Http.get(page + "/metrics").body())
                        .contains("shapeline_gallery_entries 1.0")
                        .doesNotContain("shapeline_gallery_rejected_total 0.0");
                int letters = run * junk;
                await().atMost(TestLine.PATIENCE).until(() -> line.deadLetters().size() >= letters);
                assertThat(program.terminate().status()).isZero();
            }
            assertThat(line.deadLetters()).hasSize(run * junk);
            assertThat(line.answers()).hasSize(run * 3);
        }
    }

    /** Ends with half a batch and a record without a key, both of which would teach the wedge if they counted. */
    private void writeJunk() {
        String contours = line.topics().contours().name();
        String gallery = line.topics().gallery().name();
        EventWriter<GalleryEvent> events = line.writer(Codecs.GALLERY, gallery);
        Samples.undecodable(line.writer(Codecs.CONTOUR, contours))
                .forEach(value -> line.write(new ProducerRecord<>(contours, KEY, value)));
        Samples.undecodable(events).forEach(value -> line.write(new ProducerRecord<>(gallery, KEY, value)));
        GalleryEvent.Batch half = new GalleryEvent.Batch(UUID.randomUUID().toString(), 0, 2, null);
        for (GalleryEvent event : List.of(
                Samples.teach(Samples.notANumber("nan")),
                new GalleryEvent(new GalleryEvent.SetModel(ByteBuffer.wrap(KEY)), null, null),
                new GalleryEvent(new GalleryEvent.Teach(WEDGE), half, null))) {
            line.write(new ProducerRecord<>(gallery, KEY, events.write(event)));
        }
        line.write(new ProducerRecord<>(gallery, events.write(Samples.teach(WEDGE))));
    }

    @Test
    void largeOutlinesWorkAndLargerOnesAreRefused() {
        try (Program program = serve()) {
            program.awaitReady();
            line.teach(List.of(dense(50_000)));
            Shape sieve = ELL.withRings(ELL.outline(), Collections.nCopies(3_000_000, Ring.of()));
            assertThat(line.ask(List.of(Samples.seen(dense(50_000), "dense"), dense(Limits.POINTS + 1), sieve)))
                    .extracting(event -> event.answer().verdict())
                    .containsExactly(Verdict.MATCHED, Verdict.INVALID, Verdict.INVALID);
            assertThat(line.ask(List.of(dense(300_000))).get(0).answer().reason())
                    .contains("send fewer points");

            byte[] largest = new byte[RecordLimits.of(line.cluster().settings()).input() - 200];
            line.write(new ProducerRecord<>(line.topics().contours().name(), KEY, largest));
            Settings squeezing = line.cluster()
                    .settings()
                    .with(Map.of("kafka.compression.type", "gzip", "kafka.max.request.size", "30000000"), "test");
            try (TestLine squeezed = new TestLine(squeezing)) {
                squeezed.write(new ProducerRecord<>(line.topics().contours().name(), KEY, new byte[20_000_000]));
            }
            await().atMost(TestLine.PATIENCE).until(() -> line.deadLetters().size() == 2);
            assertThat(line.deadLetters().get(0).bytes()).isEqualTo(largest);
            assertThat(line.deadLetters().get(1).cause()).isEqualTo(DeadLetter.Cause.TOO_LARGE);
            assertThat(line.ask(List.of(Samples.seen(ELL, "next")))
                            .get(0)
                            .answer()
                            .label())
                    .isEqualTo("ell");
        }
    }

    @Test
    @Slow
    void aBacklogOfLargeCompressedContoursFitsInTheHeap() {
        String topic = line.topics().contours().name();
        // It compresses to almost nothing, and is quickly found unusable. Unpacked, 160 of them take 570 MB.
        Shape large = ELL.withRings(Ring.of(new double[2 * 199_000]), List.of());
        byte[] value = line.writer(Codecs.CONTOUR, topic).write(Contour.of(large, 0));
        try (TestLine squeezed =
                new TestLine(line.cluster().settings().with(Map.of("kafka.compression.type", "zstd"), "test"))) {
            for (int i = 0; i < 160; i++) {
                squeezed.write(new ProducerRecord<>(topic, KEY, value));
            }
        }
        try (Program program = serve()) {
            program.awaitReady();
            assertThat(line.awaitAnswers(160))
                    .extracting(event -> event.source().offset())
                    .isEqualTo(LongStream.range(0, 160).boxed().toList());
        }
    }

    @Test
    void outputsDoNotInheritTheSchemaIdOfTheirContour() {
        ProducerRecord<byte[], byte[]> record =
                new ProducerRecord<>(line.topics().contours().name(), KEY, KEY);
        record.headers().add("__key_schema_id", KEY).add("__value_schema_id", KEY);
        line.write(record);
        Service service = line.serve();
        TestLine.eventually(() -> !line.deadLetters().isEmpty());
        service.close();

        assertThat(line.records(line.topics().deadLetters().name()).get(0).headers())
                .extracting(Header::key)
                .containsExactly("__key_schema_id", "shapeline-original-__value_schema_id");
        new DeadLetters(line.cluster()).resend(letter -> true);
        assertThat(line.records(line.topics().contours().name()).get(1).headers())
                .containsExactlyInAnyOrderElementsOf(
                        new RecordHeaders(record.headers().toArray()).add("shapeline-resent", new byte[0]));
    }

    private static Shape dense(int points) {
        return ELL.withRings(ELL.outline().resample(points), List.of());
    }
}
