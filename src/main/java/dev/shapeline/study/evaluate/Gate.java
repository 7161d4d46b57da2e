package dev.shapeline.study.evaluate;

import dev.shapeline.support.Numbers;
import java.util.Locale;

/**
 * A limit on a figure: a floor for accuracy, and a ceiling for the others. A figure that nothing measured fails.
 *
 * @param confident whether the whole confidence interval must be within the limit, and not only the value
 */
public record Gate(Figure figure, double limit, boolean confident) {
    public boolean passes(Results results) {
        return isFloor() ? tested(results) >= limit : tested(results) <= limit;
    }

    /** What was held against what, on one line. */
    public String describe(Results results) {
        double tested = tested(results);
        String bound = isFloor() ? "may be as low as " : "may be as high as ";
        return "%s %s, and the %s is %s"
                .formatted(
                        figure.title.toLowerCase(Locale.ROOT),
                        Double.isNaN(tested)
                                ? "was not measured"
                                : (confident ? bound : "at ") + Numbers.percent(tested),
                        isFloor() ? "floor" : "limit",
                        Numbers.percent(limit));
    }

    private double tested(Results results) {
        Rate rate = results.rates().get(figure);
        if (rate == null || rate.total() == 0) {
            return Double.NaN;
        }
        return !confident ? rate.value() : isFloor() ? rate.low() : rate.high();
    }

    private boolean isFloor() {
        return figure == Figure.ACCURACY;
    }
}
