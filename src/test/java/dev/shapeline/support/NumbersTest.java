package dev.shapeline.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NumbersTest {
    @Test
    void roundingErrorsReadAsZeroAndLargeNumbersStayWhole() {
        assertThat(DoubleStream.of(1.5e-11, -1e-9, 0.012345, 12345.6, Double.NaN)
                        .mapToObj(Numbers::brief))
                .containsExactly("0", "0", "0.0123", "12346", "-");
    }

    @Test
    void anAngleStaysBelowAFullTurn() {
        assertThat(DoubleStream.of(1.5e-11, 359.96, 359.94, -0.01).mapToObj(Numbers::degrees))
                .containsExactly("0.0", "0.0", "359.9", "0.0");
    }

    @Test
    void onlyARejectGetsMoreDigits() {
        assertThat(Numbers.against(0.6004, 0.6)).isEqualTo(new Numbers.Pair("0.6004", "0.6"));
        assertThat(Numbers.against(0.5999, 0.6)).isEqualTo(new Numbers.Pair("0.6", "0.6"));
    }

    @Property(tries = 300, seed = "1")
    void aValueAboveItsLimitReadsAsAbove(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double limit = Math.pow(10, random.nextDouble(-8, 5));
        Numbers.Pair shown = Numbers.against(Math.nextUp(limit * (1 + Math.pow(10, random.nextDouble(-18, 0)))), limit);

        assertThat(new BigDecimal(shown.value())).isGreaterThan(new BigDecimal(shown.limit()));
    }
}
