package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportIT {
    private final Instant morning = Instant.now().minus(Duration.ofHours(9));

    @TempDir
    Path folder;

    @Test
    void aServedShiftIsReportedWithItsLimitsAndDeadLetters() throws IOException {
        Measure width =
                new Measure("width", Measure.Kind.DISTANCE, List.of(new Point(40, 0), new Point(40, 10)), 9.5, 10.5);
        try (TestLine line = new TestLine()) {
            line.teach(List.of(Samples.ELL.withTeaching(Teaching.NONE.withMeasures(List.of(width)))));
            line.serve();
            line.ask(Samples.queries("q", 6));
            line.write(new ProducerRecord<>(line.topics().contours().name(), new byte[] {1, 2, 3}));
            TestLine.eventually(() -> !line.deadLetters().isEmpty());

            assertThat(csv(line, "--since", "1h", "--out", folder.resolve("shift.html")))
                    .contains(
                            "total,,,,,,,,7,",
                            "verdict,MATCHED,,,,,,,3,",
                            "cause,NO_ANSWER,UNDECODABLE,,,,,,1,",
                            "ell,,width,3,0,10,",
                            ",9.5,10.5,");
            assertThat(folder.resolve("shift.html")).content(UTF_8).contains("9.5 to 10.5", "ell: width", "<svg");
            assertThat(Commands.run(0, line.command("report", "--until", "1h"))).contains("No part passed");
        }
    }

    @Test
    void aContourCountsOnceAndInOneRangeHoweverLateItsAnswerIs() throws IOException {
        try (TestLine line = TestLine.onSendersClocks()) {
            answer(line, 0, 0);
            answer(line, 3, 480);
            answer(line, 1, 30);
            answer(line, 1, 30);
            answer(line, 70_000, 60);
            line.write(new ProducerRecord<>(
                    line.topics().matches().name(), 0, morning.toEpochMilli(), null, new byte[] {9}));
            String letters = line.topics().deadLetters().name();
            DeadLetter answered =
                    new DeadLetter(source(line, 1), DeadLetter.Cause.FAILED, "", null, Map.of(), null, false);
            line.write(new ProducerRecord<>(
                    letters,
                    0,
                    at(30).toEpochMilli(),
                    null,
                    line.writer(Codecs.DEAD_LETTER, letters).write(answered)));
            ProducerRecord<byte[], byte[]> ofView = new ProducerRecord<>(
                    letters,
                    0,
                    at(30).toEpochMilli(),
                    null,
                    line.writer(Codecs.DEAD_LETTER, letters)
                            .write(new DeadLetter(
                                    source(line, 2), DeadLetter.Cause.FAILED, "", null, Map.of(), null, false)));
            CarriedHeaders.markView(ofView.headers(), true);
            line.write(ofView);

            assertThat(csv(line, "--since", at(0), "--until", at(60)))
                    .contains("total,,,,,,,,2,", "count once: 2.", "left out: 1.")
                    .doesNotContain("NO_ANSWER", "deleted");
            assertThat(csv(line, "--since", at(60))).contains("total,,,,,,,,2,");
            assertThat(csv(line, "--offsets", "0@1..")).contains("total,,,,,,,,3,");

            line.cluster()
                    .admin()
                    .deleteRecords(Map.of(
                            new TopicPartition(line.topics().matches().name(), 0), RecordsToDelete.beforeOffset(1)))
                    .all()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();

            assertThat(csv(line, "--since", at(0))).contains("total,,,,,,,,3,", "deleted");
        }
    }

    private Instant at(int minute) {
        return morning.plus(Duration.ofMinutes(minute));
    }

    private void answer(TestLine line, long offset, int minute) {
        String topic = line.topics().matches().name();
        Answer answer = Answer.refusal("q" + offset, Verdict.UNKNOWN, Cause.NOTHING_FITS, "made up");
        MatchEvent event = new MatchEvent(answer, Capture.NONE, source(line, offset), 0, "", null);
        line.write(new ProducerRecord<>(
                topic,
                0,
                at(minute).toEpochMilli(),
                null,
                line.writer(Codecs.MATCH, topic).write(event)));
    }

    private static Source source(TestLine line, long offset) {
        return new Source(line.topics().contours().name(), 0, offset);
    }

    private String csv(TestLine line, Object... flags) throws IOException {
        Path file = folder.resolve("shift.csv");
        assertThat(Commands.run(
                        0,
                        line.command(Stream.concat(Stream.of("report", "--csv", file), Stream.of(flags))
                                .toArray())))
                .isEmpty();
        return Files.readString(file);
    }
}
