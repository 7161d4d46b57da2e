package dev.shapeline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Profile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class MatchOptionsTest {
    private static MatchSettings settings(String flags) {
        MatchOptions options = new MatchOptions();
        new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(flags.split(" ", -1));
        return options.settings();
    }

    @ParameterizedTest
    @CsvSource({
        "--profile paper, points=256 exponent=1.0 dimensions=100 kernel=triangular",
        "--profile paper --points 40 --exponent 1.9, points=40 exponent=1.9 dimensions=39",
        "--profile paper --kernel linear, dimensions=2 kernel=linear",
        "--kernel gaussian --sigma 12.5, kernel=gaussian sigma=12.5",
        "--kernel geodesic --random-sampling -3, kernel=geodesic random-sampling=-3",
        "--descriptor-only --dimensions 99%, dimensions=99%",
        "--descriptor-only --tangent-distance two-sided, tangent-distance=two-sided"
    })
    void flagsReachTheStoredTextAndComeBack(String flags, String part) {
        MatchSettings settings = settings(flags);

        assertThat(settings.text()).contains(part);
        assertThat(MatchSettings.parse(settings.text())).isEqualTo(settings);
    }

    @ParameterizedTest
    @CsvSource({
        "--top 0, top",
        "--points 3, points",
        "--points 100000, points",
        "--exponent 2, exponent",
        "--exponent NaN, exponent",
        "--kernel linear --exponent 1.5, exponent",
        "--points 32 --dimensions 32, dimensions",
        "--dimensions -1, dimensions",
        "--dimensions 95%, dimensions",
        "--dimensions 99%, descriptor-only",
        "--sigma 1, gaussian",
        "--kernel gaussian --sigma 0, sigma",
        "--tangent-distance reference, descriptor-only"
    })
    void senselessFlagsAreRefusedByName(String flags, String name) {
        assertThatIllegalArgumentException().isThrownBy(() -> settings(flags)).withMessageContaining(name);
    }

    @Test
    void storedTextWithAnUnknownOrMissingSettingIsRefusedByName() {
        String text = MatchSettings.of(Profile.PARTS).text();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> MatchSettings.parse(text + " colour=red"))
                .withMessageContaining("colour");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> MatchSettings.parse(text.replace(" top=3", "")))
                .withMessageContaining("top");
    }
}
