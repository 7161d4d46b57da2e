package dev.shapeline.support;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** Numbers for people to read. */
public final class Numbers {
    private static final int DIGITS = 3;

    /** Enough to tell any two doubles apart. */
    private static final int ALL_DIGITS = 17;

    /** What lies beyond this decimal place is the rounding error of a fit. */
    private static final int PLACES = 6;

    /** A value and the limit that it is held against. */
    public record Pair(String value, String limit) {}

    private Numbers() {}

    /** To three significant digits, or as a whole number; "-" if it is not finite. */
    public static String brief(double value) {
        return brief(value, DIGITS);
    }

    /** The same to some more digits. */
    public static String brief(double value, int digits) {
        return Double.isFinite(value)
                ? rounded(BigDecimal.valueOf(value).setScale(PLACES, RoundingMode.HALF_UP), digits)
                : "-";
    }

    /** Both in brief, but a value above its limit never reads the same as that. */
    public static Pair against(double value, double limit) {
        return value > limit ? apart(value, limit, DIGITS) : new Pair(brief(value), brief(limit));
    }

    /** Both to at least so many digits, and to as many more as show that they differ. */
    public static Pair apart(double value, double limit, int fewestDigits) {
        Pair pair = new Pair(brief(value, fewestDigits), brief(limit, fewestDigits));
        boolean differ = value != limit && Double.isFinite(value - limit);
        for (int digits = fewestDigits; differ && digits <= ALL_DIGITS && pair.value.equals(pair.limit); digits++) {
            pair = new Pair(rounded(BigDecimal.valueOf(value), digits), rounded(BigDecimal.valueOf(limit), digits));
        }
        return pair;
    }

    /** A measurement to three places. One that fails has up to six, since it may miss its limit only in those. */
    public static String measured(double value, boolean ok) {
        return ok
                ? String.format(Locale.ROOT, "%.3f", value)
                : String.format(Locale.ROOT, "%.6f", value).replaceFirst("0{1,3}$", "");
    }

    /** An angle to a tenth of a degree, from "0.0" to "359.9". */
    public static String degrees(double angle) {
        return Double.toString(Math.floorMod(Math.round(10 * angle), 3600) / 10.0);
    }

    /** A share in percent. It says 0% and 100% only when that is exact. */
    public static String percent(double share) {
        if (Double.isNaN(share)) {
            return "-";
        }
        double edge = 100 * Math.min(share, 1 - share);
        int decimals = edge <= 0 ? 0 : Math.max(2, 1 - (int) Math.floor(Math.log10(edge)));
        return String.format(Locale.ROOT, "%." + decimals + "f%%", 100 * share);
    }

    /** With a comma between thousands. */
    public static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    private static String rounded(BigDecimal value, int digits) {
        int whole = value.precision() - value.scale();
        return value.round(new MathContext(Math.max(digits, whole)))
                .stripTrailingZeros()
                .toPlainString();
    }
}
