package dev.shapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class RangeOptionsTest {
    private static final Instant NOW = Instant.parse("2026-03-02T14:00:00Z");
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

    @ParameterizedTest
    @CsvSource({
        "8h, 2026-03-02T06:00:00Z",
        "90m, 2026-03-02T12:30:00Z",
        "2d, 2026-02-28T14:00:00Z",
        "2026-03-02, 2026-03-01T23:00:00Z",
        "2026-03-02T06:00, 2026-03-02T05:00:00Z",
        "2026-07-02 06:00:30, 2026-07-02T04:00:30Z",
        "2026-03-02T06:00Z, 2026-03-02T06:00:00Z",
        "2026-03-02T06:00:00.250-05:00, 2026-03-02T11:00:00.250Z"
    })
    void readsTimes(String text, Instant meant) {
        assertThat(RangeOptions.time(text, NOW, BERLIN)).isEqualTo(meant);
    }

    @ParameterizedTest
    @CsvSource({"2026-10-25T02:30, clocks change", "2026-03-29T02:30, clocks change", "yesterday, not a time"})
    void refusesUnclearTimes(String text, String cause) {
        assertThatThrownBy(() -> RangeOptions.time(text, NOW, BERLIN)).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--since 1h --until 2h | later than",
                "--offsets 9..9 | must end after",
                "--offsets 1-9 | is not like",
                "--offsets 2@ | is not like",
                "--offsets 0@1..,0@7 | twice",
                "--offsets 1..,0@7 | twice"
            })
    void refusesRangesThatMakeNoSense(String flags, String cause) {
        RangeOptions options = CommandLine.populateCommand(new RangeOptions(), flags.split(" ", -1));

        assertThatThrownBy(options::range).hasMessageContaining(cause);
    }
}
