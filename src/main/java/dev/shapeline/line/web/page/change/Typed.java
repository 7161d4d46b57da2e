package dev.shapeline.line.web.page.change;

import dev.shapeline.core.shape.Teaching;
import dev.shapeline.input.source.InputFile;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Numbers as operators type them. Every method throws {@link IllegalArgumentException}, naming the field, for anything doubtful. */
final class Typed {
    private static final Pattern NUMBER =
            Pattern.compile("(-?(?:\\d{1,9}(?:[.,]\\d{1,30})?|[.,]\\d{1,30}))\\s*([^\\d.,]{0,10})");

    /** A decimal comma is taken, but not where it could also separate thousands. */
    private static final Pattern THOUSANDS = Pattern.compile("-?[1-9]\\d{0,2},\\d{3}");

    private Typed() {}

    /** Null for an empty field. {@code unit} may follow the number, and no other. */
    static @Nullable Double number(String field, String text, String unit) {
        if (text.isBlank()) {
            return null;
        }
        String said = "the " + field + " " + InputFile.quote(text.strip());
        Matcher parts = NUMBER.matcher(text.strip());
        if (!parts.matches()) {
            throw new IllegalArgumentException(said + " is not a number such as 0.25");
        }
        String digits = parts.group(1);
        if (THOUSANDS.matcher(digits).matches()) {
            throw new IllegalArgumentException(said + " can be read in two ways: write " + digits.replace(',', '.')
                    + " or " + digits.replace(",", ""));
        }
        if (!parts.group(2).isEmpty() && !parts.group(2).equalsIgnoreCase(unit.strip())) {
            throw new IllegalArgumentException(
                    said + (unit.isBlank() ? " must be a bare number" : " must be in " + unit.strip()));
        }
        return Double.valueOf(digits.replace(',', '.'));
    }

    static double positive(String field, String text, String unit) {
        Double value = number(field, text, unit);
        if (value == null || value <= 0) {
            throw new IllegalArgumentException("the " + field + " must be a number above 0, such as 0.25");
        }
        return value;
    }

    static int whole(String field, String text) {
        if (!text.strip().matches("\\d{1,9}")) {
            throw new IllegalArgumentException("the " + field + " " + InputFile.quote(text) + " is not a whole number");
        }
        return Integer.parseInt(text.strip());
    }

    /** A teaching with a tolerance in the unit or in percent, or for an empty field with none. */
    static Teaching withTolerance(Teaching teaching, String text, String unit) {
        return text.isBlank()
                ? teaching.withTolerance(null)
                : text.strip().endsWith("%")
                        ? teaching.withTolerancePercent(positive("tolerance", text, "%"))
                        : teaching.withTolerance(positive("tolerance", text, unit));
    }

    /** What {@link #number} reads as this very value. */
    static String text(@Nullable Double value) {
        return value == null
                ? ""
                : BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
