package dev.shapeline.line.parts;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UnderwayTest {
    private final Underway underway = new Underway();

    @Test
    void aWaitIsHeldOpenOnlyWhileALaggingTaskIsAtContoursThatWereSentInTime() {
        underway.answered(0, 10_000, 10_005);
        assertThat(underway.isBehind(10_500, 10_500)).isFalse();

        underway.answered(1, 10_200, 14_000);
        assertThat(underway.isBehind(10_500, 14_100)).isTrue();
        assertThat(underway.isBehind(10_100, 14_100)).isFalse();
        assertThat(underway.isBehind(10_500, 15_000)).isFalse();
    }

    @Test
    void timeStandsWhileSightingsAreOnTheirWayButNotForEver() {
        underway.sent(100_000);
        underway.heard(100_000);
        underway.sent(101_000);
        assertThat(underway.heardUpTo(105_000)).isEqualTo(100_000);
        assertThat(underway.heardUpTo(200_000)).isEqualTo(170_000);

        underway.heard(101_000);
        assertThat(underway.heardUpTo(105_000)).isEqualTo(105_000);
    }
}
