package dev.shapeline.line.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.line.event.Answered.Turn;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class AnsweredTest {
    /** Offsets lie up to four million apart, so that the recent ones forget some. */
    @Property(tries = 200, seed = "1")
    void noContourIsFirstTwiceAndNoFirstOutcomeIsDropped(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Answered all = Answered.all();
        Answered recent = Answered.recent();
        Set<Source> seen = new HashSet<>();
        for (int i = 0; i < 300; i++) {
            Source source =
                    new Source("", random.nextInt(2), random.nextInt(8) * (1L << 19) + random.nextInt(4_090, 4_100));
            Turn truth = seen.add(source) ? Turn.FIRST : Turn.REPEAT;
            long newest = seen.stream()
                    .filter(one -> one.partition() == source.partition())
                    .mapToLong(Source::offset)
                    .max()
                    .orElseThrow();

            assertThat(all.note(source.partition(), source.offset(), source.offset() % 97))
                    .isEqualTo(truth);
            assertThat(recent.note(source.partition(), source.offset(), source.offset() % 97))
                    .isIn(truth, newest - source.offset() < 1_000_000 ? truth : Turn.FORGOTTEN);
        }
    }

    /** The log is cut three times, anywhere. Several contours share a millisecond, and any outcome may come again at any time. */
    @Property(tries = 50, seed = "1")
    void newContoursAtTheOffsetsOfLostOnesAreNoRepeats(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Answered answered = Answered.recent();
        List<long[]> past = new ArrayList<>();
        long offset = 4_000;
        long time = 1_000;
        for (int cuts = 0; cuts <= 3; cuts++) {
            for (int i = 0; i < 150; i++) {
                time += random.nextInt(2);
                assertThat(answered.note(0, offset, time)).isEqualTo(Turn.FIRST);
                past.add(new long[] {offset++, time});
                long[] again = past.get(random.nextInt(past.size()));
                assertThat(answered.note(0, again[0], again[1])).isEqualTo(Turn.REPEAT);
            }
            offset -= random.nextInt(1, 200);
            time += 30_000;
        }
    }
}
