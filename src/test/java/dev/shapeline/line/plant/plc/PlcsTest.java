package dev.shapeline.line.plant.plc;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.line.client.SampleOutcomes;
import dev.shapeline.line.event.Decision;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class PlcsTest {
    private static final TopicPartition PARTITION = new TopicPartition("results", 0);

    private long nanos;
    private Plcs plcs = started(Map.of(), 0);

    private Plcs started(Map<String, Bookmark> saved, long end) {
        Plcs started = new Plcs(4, saved, () -> nanos);
        for (long offset = requireNonNull(started.start(Map.of(PARTITION, end)).get(PARTITION));
                offset < end;
                offset++) {
            started.add(result(offset));
        }
        return started;
    }

    private static Result result(long offset) {
        return result(offset, String.valueOf(offset));
    }

    private static Result result(long offset, String trigger) {
        return Result.of(SampleOutcomes.matched(Map.of("trigger", trigger), null), PARTITION, offset, 0);
    }

    private int add(int from, int to) {
        return IntStream.range(from, to).map(i -> plcs.add(result(i))).sum();
    }

    private Plc at(String address) {
        return plcs.at(address).orElseThrow();
    }

    private List<Integer> take(String address, int most) {
        Plc plc = at(address);
        List<Integer> triggers = new ArrayList<>();
        for (Plc.View view = plc.view(0); view.waiting() > 0 && triggers.size() < most; view = plc.view(0)) {
            triggers.add(Integer.valueOf(requireNonNull(view.result()).trigger()));
            plc.acknowledge(view.sequence(), nanos);
            plcs.acknowledged(plc);
        }
        return triggers;
    }

    private void pass(Duration time) {
        nanos += time.toNanos();
    }

    @Test
    void eachHasItsOwnQueueAndAnOnlookerTakesNothingFromTheFirst() {
        add(0, 2);
        assertThat(at("laptop").view(0).waiting()).isEqualTo(2);
        assertThat(take("a", 9)).containsExactly(0, 1);
        assertThat(take("b", 9)).isEmpty();
        add(2, 5);
        assertThat(take("a", 9)).containsExactly(2, 3, 4);
        assertThat(take("b", 9)).containsExactly(2, 3, 4);

        assertThat(at("laptop").view(0).overrun()).isTrue();
        assertThat(plcs.trouble()).isEmpty();
        assertThat(plcs.bookmarks()).containsOnlyKeys("a", "b");
    }

    @Test
    void nobodyMissesResultsOnALinkThatIsReadOnlyForTheLinesState() {
        assertThat(add(0, 5)).isEqualTo(1);
        Plc screen = at("screen");
        assertThat(add(5, 9)).isZero();
        assertThat(plcs.trouble()).isEmpty();

        screen.saw(screen.view(0).sequence(), result(0).at(0));
        assertThat(add(9, 10)).isEqualTo(1);
        assertThat(plcs.trouble()).isPresent();
    }

    @Test
    void aGateThatFallsSilentIsATroubleUntilItHasEvidentlyBeenReplaced() {
        at("b");
        add(0, 1);
        take("a", 1);
        take("b", 1);
        pass(Plcs.SILENCE);
        assertThat(plcs.trouble()).contains("no PLC is reading the results");
        at("a");
        assertThat(plcs.trouble()).contains("the PLC at b is not reading the results");
        add(1, 5);
        take("a", 9);
        assertThat(add(5, 6)).isEqualTo(1);

        pass(Plcs.RETIREMENT);
        take("a", 9);
        assertThat(plcs.trouble()).isEmpty();
        assertThat(add(6, 7)).isZero();
        at("b");
        assertThat(plcs.trouble()).contains("the PLC at b has fallen behind, and results were lost");
    }

    @Test
    void afterARestartEachFindsWhatItHadNotAcknowledged() {
        add(0, 2);
        plcs = started(plcs.bookmarks(), 3);
        at("b").recipe(7);
        assertThat(take("a", 2)).containsExactly(0, 1);
        take("b", 1);

        plcs = started(plcs.bookmarks(), 4);
        assertThat(take("new", 9)).isEmpty();
        assertThat(take("a", 9)).containsExactly(2, 3);
        assertThat(take("b", 9)).containsExactly(1, 2, 3);
        assertThat(at("b").recipe()).isEqualTo(7);
        assertThat(at("b").view(0).overrun()).isFalse();

        Map<String, Bookmark> saved = plcs.bookmarks();
        plcs = started(saved, 1_000_000_000);
        assertThat(at("a").view(0).overrun()).isTrue();
        assertThat(take("a", 9)).hasSize(4).endsWith(999_999_999);

        plcs = started(saved, 1);
        add(1, 2);
        assertThat(take("a", 9)).as("from a log that has become shorter").containsExactly(1);
    }

    @Test
    void onlookersMakeRoomButNeverAtTheCostOfAGate() {
        add(0, 2);
        take("gate", 1);
        IntStream.range(1, Plcs.MOST).forEach(i -> at("onlooker " + i));
        assertThat(plcs.at("one more")).isEmpty();

        pass(Plcs.SILENCE);
        IntStream.range(1, Plcs.MOST).forEach(i -> at("later " + i));
        assertThat(take("gate", 9)).containsExactly(1);
    }

    @Test
    void aQueueIsBoundedInBytesAndAHeavyResultTakesLittle() {
        Result heavy = result(0, "7".repeat(3_000_000));
        Decision kept = heavy.at(0);
        assertThat(kept.trigger()).hasSizeLessThan(9_000).endsWith("…");
        assertThat(heavy.bytes()).isLessThan(50_000);

        ResultQueue queue = new ResultQueue(30_000, 0);
        Result tenth = new Result(kept, kept, (int) (ResultQueue.MOST_BYTES / 10), PARTITION, 0);
        assertThat(IntStream.range(0, 15).map(i -> queue.add(tenth)).sum()).isEqualTo(5);
    }

    /** True adds a result, and false acknowledges the oldest twice. */
    @Property(tries = 200, seed = "1")
    void theOldestResultChangesOnlyByItsOwnAcknowledgement(
            @ForAll List<Boolean> steps, @ForAll @IntRange(min = 65_500, max = 65_535) int start) {
        ResultQueue queue = new ResultQueue(3, start);
        int expected = 0;
        long offset = 0;
        for (boolean add : steps) {
            Result before = queue.oldest();
            int sequence = queue.sequence();
            if (add) {
                assertThat(queue.add(result(offset++))).isEqualTo(expected == 3 ? 1 : 0);
                expected = Math.min(3, expected + 1);
                if (before != null) {
                    assertThat(queue.oldest()).isSameAs(before);
                    assertThat(queue.sequence()).isEqualTo(sequence);
                }
            } else if (before != null) {
                assertThat(sequence).isBetween(1, 65_535);
                assertThat(queue.acknowledge(sequence)).isTrue();
                assertThat(queue.acknowledge(sequence)).isFalse();
                expected--;
            }
            assertThat(queue.all()).hasSize(expected);
        }
    }
}
