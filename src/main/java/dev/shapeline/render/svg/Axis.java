package dev.shapeline.render.svg;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;

/**
 * One axis of a {@link Plot}, with round ends that enclose its values.
 *
 * @param low the first end; on a logarithmic axis, its logarithm, and likewise {@code high} and {@code step}
 */
record Axis(double low, double high, double step, boolean logarithmic) {
    /** Values that the axis cannot show are ignored. With no others it runs from 0 to 1, or from 1 to 10. */
    static Axis enclosing(double[] values, boolean logarithmic) {
        DoubleSummaryStatistics range = Arrays.stream(values)
                .map(value -> logarithmic ? Math.log10(value) : value)
                .filter(Double::isFinite)
                .summaryStatistics();
        double min = range.getCount() == 0 ? 0 : range.getMin();
        double max = range.getMax() > min ? range.getMax() : min + Math.max(1, Math.abs(min) / 10);
        double rough = (max - min) / 6;
        double power = Math.pow(10, Math.floor(Math.log10(rough)));
        double round = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
        double step = logarithmic ? Math.max(1, round) : round;
        return new Axis(step * Math.floor(min / step + 1e-9), step * Math.ceil(max / step - 1e-9), step, logarithmic);
    }

    /** 0 at the low end and 1 at the high end; not finite for a value that the axis cannot show. */
    double share(double value) {
        return ((logarithmic ? Math.log10(value) : value) - low) / (high - low);
    }

    /** A tick's value, without the rounding error of its multiple of the step. */
    String label(double tick) {
        return logarithmic
                ? Svg.figure(tick)
                : BigDecimal.valueOf(tick)
                        .round(MathContext.DECIMAL32)
                        .stripTrailingZeros()
                        .toPlainString();
    }

    List<Double> ticks() {
        List<Double> ticks = new ArrayList<>();
        for (long i = Math.round(low / step); i <= Math.round(high / step); i++) {
            ticks.add(logarithmic ? Math.pow(10, i * step) : i * step);
        }
        return ticks;
    }
}
