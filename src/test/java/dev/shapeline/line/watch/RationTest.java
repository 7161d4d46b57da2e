package dev.shapeline.line.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.line.watch.store.AnsweredPart;
import dev.shapeline.line.watch.unknown.Ration;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RationTest {
    private final Ration ration = new Ration();
    private long time = 1_000_000;

    /** How many are grouped, when one part in so many is a stranger. */
    private long run(Ration under, int seconds, int perSecond, int oneIn) {
        long start = time;
        time += 1_000L * seconds;
        return IntStream.range(0, seconds * perSecond)
                .mapToObj(n -> part(start + 1_000L * n / perSecond, n % oneIn == 0))
                .filter(under::admits)
                .count();
    }

    private static AnsweredPart part(long time, boolean stranger) {
        Verdict verdict = stranger ? Verdict.UNKNOWN : Verdict.MATCHED;
        Cause cause = stranger ? Cause.NOTHING_FITS : null;
        return new AnsweredPart(time, 0, 0, "part", verdict, cause, null, null, 1, 0, false, null, null);
    }

    @Property(tries = 20, seed = "1")
    void aLineOfUpToAHundredPartsASecondHasEveryRejectGrouped(@ForAll @IntRange(min = 1, max = 100) int perSecond) {
        assertThat(run(new Ration(), 300, perSecond, 1)).isEqualTo(300L * perSecond);
    }

    @Test
    void soHasAFastLineWithFewRejects() {
        assertThat(run(ration, 300, 1_000, 100)).isEqualTo(3_000);
    }

    @Test
    void aClockThatIsSetBackDoesNotStopTheGrouping() {
        time += 3_600_000;
        run(ration, 10, 10, 1);
        time -= 3_600_000;
        assertThat(run(ration, 300, 10, 1)).isEqualTo(3_000);
    }

    @Test
    void aFloodIsSampledAndTheLineRecoversFromIt() {
        assertThat(run(ration, 100, 1_000, 2)).isEqualTo(1_000 + 950);
        run(ration, 60, 100, 1);
        assertThat(run(ration, 60, 100, 1)).isEqualTo(6_000);
    }
}
