package dev.shapeline.line.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.line.event.Decision;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.kafka.CarriedHeaders;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FreshnessTest {
    private static final long NOW = 1_800_000_000_000L;
    private static final Topics TOPICS = SampleOutcomes.TOPICS;

    private Freshness from(long offset) {
        return new Freshness(
                TOPICS,
                Duration.ofSeconds(1),
                Map.of(new TopicPartition(TOPICS.contours().name(), 0), offset));
    }

    private ConsumerRecord<byte[], byte[]> answer(Source source, long timestamp, @Nullable Instant capturedAt) {
        return new ConsumerRecord<>(
                TOPICS.matches().name(),
                0,
                0,
                timestamp,
                TimestampType.CREATE_TIME,
                0,
                0,
                new byte[0],
                TOPICS.matches().write(SampleOutcomes.event(source, capturedAt, Map.of(), null)),
                new RecordHeaders(),
                Optional.empty());
    }

    private ConsumerRecord<byte[], byte[]> answer(long offset) {
        return answer(new Source(TOPICS.contours().name(), 0, offset), NOW, null);
    }

    @ParameterizedTest
    @CsvSource({
        "0, , 0, 3",
        "-1000, , 0, 3",
        "-1001, , 0, 0",
        "0, -1001, 0, 0",
        "-1001, 0, 0, 0",
        "-500, , 501, 0",
        "0, 7200000, 0, 0",
        "0, 1001, 0, 0",
        "0, 1000, 0, 3",
        "0, 1000, 1001, 0",
        "900, , 0, 3",
        "900, , 1001, 0",
        "1001, , 0, 0"
    })
    void theEarliestClockCountsUntilTheResultGoesOut(long arrived, @Nullable Long captured, long held, int bin) {
        Instant capturedAt = captured == null ? null : Instant.ofEpochMilli(NOW + captured);
        Decision decision = from(0).admit(
                        answer(new Source(TOPICS.contours().name(), 0, 0), NOW + arrived, capturedAt), NOW)
                .orElseThrow()
                .decision(NOW + held);

        assertThat(decision)
                .extracting(Decision::bin, Decision::late, Decision::decidedBin)
                .containsExactly(bin, bin == 0, 3);
    }

    @Test
    void aReplaysAnswersFromAnotherLineReachNoGate() {
        assertThat(from(0).admit(answer(new Source("other-contours", 0, 0), NOW, null), NOW))
                .isEmpty();
    }

    @Test
    void aPartThatALaterFrameDecidesAgainIsARepeat() {
        Freshness freshness = from(0);
        List<ConsumerRecord<byte[], byte[]>> twice = LongStream.of(NOW, NOW + 40)
                .mapToObj(decided -> answer(new Source(TOPICS.contours().name(), 0, 3), decided, null))
                .toList();
        twice.forEach(record -> CarriedHeaders.keepSourceTimestamp(record.headers(), NOW - 500));

        assertThat(freshness.admit(twice.get(0), NOW)).isPresent();
        assertThat(freshness.admit(twice.get(1), NOW)).isEmpty();
    }

    @Test
    void aRepeatFromBeyondItsMemoryIsLate() {
        Freshness freshness = from(0);
        LongStream.of(0, 5_000, 1 << 20).forEach(offset -> freshness.admit(answer(offset), NOW));

        assertThat(freshness.admit(answer(5_000), NOW)).isEmpty();
        assertThat(freshness.admit(answer(0), NOW).orElseThrow().decision(NOW).late())
                .isTrue();
    }

    /** Each number is a contour that is answered, again or not; each multiple of 7 is followed by a restart. */
    @Property(tries = 200, seed = "1")
    void noContourGetsItsBinTwiceWhateverIsRepeatedOrRestarted(@ForAll List<@IntRange(max = 30) Integer> offsets) {
        Freshness freshness = from(0);
        List<Integer> binned = new ArrayList<>();
        int end = 0;
        for (int offset : offsets) {
            boolean fresh = freshness
                    .admit(answer(offset), NOW)
                    .filter(outcome -> outcome.decision(NOW).bin() > 0)
                    .isPresent();
            assertThat(fresh || offset < end).isTrue();
            if (fresh) {
                binned.add(offset);
            }
            end = Math.max(end, offset + 1);
            freshness = offset % 7 == 0 ? from(end) : freshness;
        }
        assertThat(binned).doesNotHaveDuplicates();
    }
}
