package dev.shapeline.line.plant.link;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class StandstillsTest {
    private long now = 1_000;
    private final Standstills standstills = new Standstills(() -> now);

    private void run(long millis) {
        for (long end = now + millis; now < end; ) {
            now += 50;
            standstills.tick();
        }
    }

    private long arrival() {
        return standstills.arrival().toEpochMilli();
    }

    @Test
    void whatIsReadJustAfterAStandstillIsAsOldAsItsStart() {
        run(500);
        assertThat(arrival()).isEqualTo(1_500);

        now += 65_000;
        assertThat(arrival()).as("before the next tick").isEqualTo(1_500);
        now += 300;
        run(1_000);
        assertThat(arrival()).as("after a second, short one").isEqualTo(1_500);
        run(1_000);
        assertThat(arrival()).isEqualTo(now);
    }

    @Test
    void aBacklogIsOldToItsEnd() {
        now += 65_000;
        for (int message = 0; message < 5_000; message++, now += 2) {
            assertThat(arrival()).isEqualTo(1_000);
        }
        run(100);
        assertThat(arrival()).isEqualTo(now);
    }

    @Test
    void aShortPauseIsSoonForgotten() {
        now += 400;
        assertThat(arrival()).isEqualTo(1_000);
        run(450);
        assertThat(arrival()).isEqualTo(now);
    }
}
