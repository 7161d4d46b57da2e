package dev.shapeline.line.sorting;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static dev.shapeline.testing.Samples.seen;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.descriptor.DescriptorSettings;
import dev.shapeline.core.descriptor.LinearModel;
import dev.shapeline.core.descriptor.ModelFormat;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.DeadLetter.Cause;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.settings.RecordLimits;
import dev.shapeline.study.simulate.Conveyor;
import dev.shapeline.testing.Samples;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.test.TestRecord;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortingTopologyTest {
    private static final byte[] KEY = "camera-3".getBytes(UTF_8);

    @AutoClose
    private final Rig rig = new Rig();

    private static Headers headers(int bytes) {
        return new RecordHeaders().add("trace", new byte[bytes]);
    }

    @Test
    void answersEqualTheOfflineOnes() {
        Conveyor conveyor = new Conveyor(5);
        conveyor.gallery().forEach(rig::teach);
        Pipeline offline = Rig.UNTAUGHT.with(
                new Gallery(conveyor.gallery().stream().map(Rig.UNTAUGHT::teach).toList(), null));
        for (int i = 0; i < 30; i++) {
            Shape part = conveyor.next().shape();
            assertThat(rig.ask(part).answer()).isEqualTo(offline.decide(part));
        }
    }

    @Test
    void anAnswerKeepsWhatTheCameraSentAndNamesWhatDecided() {
        rig.teach(ELL);
        rig.ask(seen(ELL, "first"));
        Capture capture = new Capture(Instant.ofEpochSecond(9), Map.of("encoder", "77"));
        Contour contour = Contour.of(seen(ELL, "q").withCapture(capture), 1);
        rig.contours.pipeInput(new TestRecord<>(KEY, rig.contourWriter.write(contour), headers(3), 1234L));

        TestRecord<byte[], byte[]> record = rig.matches.readRecord();
        MatchEvent event = rig.answer(record.value());
        assertThat(record)
                .usingRecursiveComparison()
                .isEqualTo(new TestRecord<>(KEY, record.value(), headers(3), 1234L));
        assertThat(event.answer().label()).isEqualTo("ell");
        assertThat(event)
                .isEqualTo(new MatchEvent(
                        event.answer(),
                        capture,
                        new Source("shapeline-contours", 0, 1),
                        1,
                        Rig.UNTAUGHT.settings().text(),
                        null));
        assertThat(rig.meters.scrape()).contains("shapeline_answers_total{verdict=\"MATCHED\"} 2");
    }

    @Test
    void theGalleryChangesBetweenContours() {
        assertThat(rig.ask(seen(ELL, "a")).answer().verdict()).isEqualTo(Verdict.UNKNOWN);
        rig.teach(ELL);
        rig.teach(WEDGE);
        assertThat(rig.ask(seen(ELL, "b")).answer().verdict()).isEqualTo(Verdict.MATCHED);
        rig.edit(new GalleryEvent.Remove(ELL.id()));
        MatchEvent after = rig.ask(seen(ELL, "c"));
        assertThat(after.answer().verdict()).isEqualTo(Verdict.UNKNOWN);
        assertThat(after.galleryRevision()).isEqualTo(3);
    }

    @Test
    void matchingGoesOnWhileTheNextRevisionIsIndexed() {
        Queue<Runnable> indexing = new ArrayDeque<>();
        try (Rig slow = new Rig(indexing::add, Observer.NONE)) {
            // The first record in a schema would hold the parts until it is indexed.
            slow.edit(new GalleryEvent.Remove("nothing"));
            indexing.remove().run();
            slow.teach(ELL);
            slow.teach(WEDGE);
            assertThat(slow.ask(seen(ELL, "a")).galleryRevision()).isOne();
            assertThat(indexing).as("one build for both changes").hasSize(1);

            // The contour outwaits its patience, because what it asks for is in the log.
            CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS).execute(indexing.remove());
            slow.send(Contour.of(seen(ELL, "b"), 3));
            assertThat(slow.answer(slow.matches.readValue()).galleryRevision()).isEqualTo(3);
        }
    }

    @Test
    void aRevisionThatNeverComesGivesADeadLetter() {
        rig.teach(ELL);
        rig.send(Contour.of(seen(ELL, "early"), 2));
        DeadLetter letter = rig.letter(rig.deadLetters.readValue());
        assertThat(letter.cause()).isEqualTo(Cause.GALLERY_BEHIND);
        assertThat(letter.id()).isEqualTo("early");
        assertThat(rig.matches.isEmpty()).isTrue();

        rig.teach(WEDGE);
        rig.contours.pipeInput(letter.bytes());
        assertThat(rig.answer(rig.matches.readValue()).answer().label()).isEqualTo("ell");
    }

    @Test
    void aContourThatNamesARecordWithoutAKeyIsNotDecidedWithoutIt() {
        rig.teach(ELL);
        rig.gallery.pipeInput(rig.galleryWriter.write(new GalleryEvent(new GalleryEvent.Remove(ELL.id()), null, null)));

        rig.send(Contour.of(seen(ELL, "removed"), 2));

        assertThat(rig.letter(rig.deadLetters.readValue()).cause()).isEqualTo(Cause.GALLERY_BEHIND);
    }

    @Test
    void aSizeThatCannotBeCheckedIsCounted() {
        rig.teach(ELL.withMmPerUnit(1.0));

        rig.ask(seen(ELL, "no scale"));

        assertThat(rig.meters.scrape()).contains("shapeline_size_unchecked_total 1.0");
    }

    @Test
    void anUnusableOutlineIsAnswered() {
        assertThat(rig.ask(Samples.notANumber("nan")).answer().verdict()).isEqualTo(Verdict.INVALID);
        assertThat(rig.deadLetters.isEmpty()).isTrue();
    }

    @Test
    void undecodableBytesBecomeWholeDeadLetters() {
        for (byte[] junk : Samples.undecodable(rig.contourWriter)) {
            rig.contours.pipeInput(new TestRecord<>(KEY, junk, headers(3)));
            TestRecord<byte[], byte[]> record = rig.deadLetters.readRecord();
            assertThat(record.key()).isEqualTo(KEY);
            assertThat(record.headers()).isEqualTo(headers(3));
            assertThat(rig.letter(record.value()).cause()).isEqualTo(Cause.UNDECODABLE);
            assertThat(rig.letter(record.value()).bytes()).isEqualTo(junk);
        }
        assertThat(rig.ask(seen(ELL, "next")).answer().id()).isEqualTo("next");
    }

    @Test
    void aFaultInThePageCostsNoAnswer() {
        Observer faulty = new Observer() {
            @Override
            public void answered(MatchEvent event, Shape query, @Nullable Shape entry, long latencyMicros) {
                Objects.checkIndex(query.id().length(), 2);
            }

            @Override
            public void galleryChanged(Pipeline pipeline) {
                throw new IllegalStateException();
            }
        };
        try (Rig failing = new Rig(Runnable::run, faulty)) {
            failing.teach(ELL);
            assertThat(failing.ask(seen(ELL, "poison")).answer().label()).isEqualTo("ell");
            assertThat(failing.deadLetters.isEmpty()).isTrue();
        }
    }

    @Test
    void aFaultInAStageGivesADeadLetterAndTheLineGoesOn() {
        byte[] contour = rig.contourWriter.write(Contour.of(seen(ELL, "poison"), 0));
        rig.registry.failOn(77);
        rig.contours.pipeInput(ByteBuffer.wrap(contour).putInt(1, 77).array());

        DeadLetter letter = rig.letter(rig.deadLetters.readValue());
        assertThat(letter.cause()).isEqualTo(Cause.FAILED);
        assertThat(letter.reason()).contains("IllegalStateException");
        assertThat(rig.ask(seen(ELL, "a")).answer().id()).isEqualTo("a");
    }

    @Test
    void badGalleryRecordsAreCountedAndChangeNothingElse() {
        rig.teach(ELL);
        List<byte @Nullable []> junk = Samples.undecodable(rig.galleryWriter);
        junk.forEach(value -> rig.gallery.pipeInput(KEY, value));
        rig.gallery.pipeInput(rig.galleryWriter.write(Samples.teach(WEDGE)));
        rig.teach(Samples.notANumber("nan"));
        rig.edit(new GalleryEvent.SetModel(ByteBuffer.wrap(KEY)));
        DescriptorSettings other = new DescriptorSettings(64, 1, 2);
        rig.edit(new GalleryEvent.SetModel(ByteBuffer.wrap(ModelFormat.toBytes(
                new LinearModel(other, "lda", new double[][] {{1, 0}})))));

        assertThat(rig.ask(seen(ELL, "a")).answer().label()).isEqualTo("ell");
        assertThat(rig.meters.scrape())
                .contains(
                        "shapeline_gallery_rejected_total " + (junk.size() + 4) + ".0",
                        "shapeline_gallery_entries 1.0");
        assertThat(rig.doubts).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0, 1040000", "1040000, 0", "0, 3000000", "3000000, 0", "900000, 900000"})
    void everyOutputFitsInARecord(int headerBytes, int attributeBytes) {
        for (long revision : new long[] {0, 99}) {
            byte[] value = rig.contourWriter.write(Contour.of(
                    ELL.withCapture(Capture.of(Map.of("a", "x".repeat(attributeBytes)))), revision));
            rig.contours.pipeInput(new TestRecord<>(KEY, value, headers(headerBytes)));

            boolean within = headerBytes + attributeBytes < Rig.LIMITS.input();
            boolean answered = within && revision == 0;
            TestRecord<byte[], byte[]> out = (answered ? rig.matches : rig.deadLetters).readRecord();
            assertThat(RecordLimits.envelope(out.key(), out.headers()) + out.value().length)
                    .isLessThan(Rig.LIMITS.output());
            if (!answered) {
                DeadLetter letter = rig.letter(out.value());
                assertThat(letter.truncated()).isEqualTo(!within);
                assertThat(within ? letter.bytes() : value).isEqualTo(value);
            }
        }
    }
}
