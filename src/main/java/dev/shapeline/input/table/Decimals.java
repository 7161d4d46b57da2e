package dev.shapeline.input.table;

import dev.shapeline.input.source.InputFile;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the numbers of one table, with a point or a comma as the decimal mark and with or without groups of thousands.
 * All cells are {@link #observe observed} first, since "1,234" can be read only in the light of the others.
 */
public final class Decimals {
    private static final String EXPONENT = "(?:[eE][-+]?\\d++)?";
    private static final Pattern PLAIN = Pattern.compile("[-+]?(?:\\d++\\.?+\\d*+|\\.\\d++)" + EXPONENT);
    private static final Pattern WITH_POINT = written("\\.", ",");
    private static final Pattern WITH_COMMA = written(",", "\\.");
    private static final Pattern SEPARATORS = Pattern.compile("[ '\u00a0\u202f\u2019]");
    private static final int LONGEST = 64;

    private final boolean pointIsUsual;
    private @Nullable String pointSeen;
    private @Nullable String commaSeen;
    private boolean wholeSeen;

    /** {@code pointIsUsual}: whether the table's delimiter belongs to a locale that writes 1.234 for a fraction. */
    Decimals(boolean pointIsUsual) {
        this.pointIsUsual = pointIsUsual;
    }

    /** Whether the text is a number as programs write it. */
    public static boolean isPlain(String text) {
        return PLAIN.matcher(text).matches();
    }

    static boolean isNumber(String cell) {
        return isPlain(cell) || fits(WITH_POINT, cell) || fits(WITH_COMMA, cell) || isNotFinite(cell);
    }

    void observe(String cell) {
        boolean point = fits(WITH_POINT, cell);
        boolean comma = fits(WITH_COMMA, cell);
        if (point && !comma) {
            pointSeen = cell;
        } else if (comma && !point) {
            commaSeen = cell;
        } else if (!hasMark(cell) && cell.length() > 1) {
            wholeSeen = true;
        }
    }

    /** @throws NumberFormatException with a message for the user, when the cell is no number or could be two */
    double parse(String cell) {
        if (isNotFinite(cell)) {
            return Double.NaN;
        }
        boolean point = fits(WITH_POINT, cell);
        boolean comma = fits(WITH_COMMA, cell);
        if (!point && !comma) {
            throw new NumberFormatException(
                    cell.isEmpty() ? "a coordinate is missing" : InputFile.quote(cell) + " is not a number");
        }
        if (point && comma && hasMark(cell)) {
            point = marksWithPoint(cell);
        }
        String digits = SEPARATORS.matcher(signed(cell)).replaceAll("");
        return Double.parseDouble(
                point ? digits.replace(",", "") : digits.replace(".", "").replace(',', '.'));
    }

    /** Decides a cell such as 1,234 or 1.234. Whole numbers beside it suggest that its mark may group thousands. */
    private boolean marksWithPoint(String cell) {
        if ((pointSeen == null) != (commaSeen == null)) {
            return pointSeen != null;
        }
        boolean point = cell.contains(".");
        if (pointSeen == null && (!wholeSeen || (point && pointIsUsual))) {
            return point;
        }
        throw new NumberFormatException(
                InputFile.quote(cell)
                        + " may be a fraction or thousands: save the numbers without a thousands separator, or with other than three decimals");
    }

    private static boolean hasMark(String cell) {
        return cell.contains(".") || cell.contains(",");
    }

    private static boolean isNotFinite(String cell) {
        return cell.length() < 10 && cell.toLowerCase(Locale.ROOT).matches("[-+]?(nan|inf|infinity)");
    }

    private static boolean fits(Pattern form, String cell) {
        return cell.length() <= LONGEST && form.matcher(signed(cell)).matches();
    }

    private static String signed(String cell) {
        return cell.replace('\u2212', '-');
    }

    private static Pattern written(String mark, String group) {
        String whole = "(?:\\d+|[1-9]\\d{0,2}(?:[" + group + " '\u00a0\u202f\u2019]\\d{3})+)";
        return Pattern.compile("[-+]?(?:" + whole + "(?:" + mark + "\\d*)?|" + mark + "\\d+)" + EXPONENT);
    }
}
