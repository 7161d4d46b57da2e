package dev.shapeline.line.web.page.change;

import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.teach.Stated;
import dev.shapeline.input.source.InputFile;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an operator has typed about the shapes to teach.
 *
 * @param camera the calibration that corrects a photo
 * @param layers those of a drawing to read; when empty, all that are visible
 */
public record TeachingForm(Stated stated, @Nullable String camera, List<String> layers) {
    /** A decimal comma is taken, but not where it could also separate thousands. */
    private static final Pattern NUMBER =
            Pattern.compile("(?![1-9]\\d{0,2},\\d{3}$)(\\d{1,9}([.,]\\d{1,9})?|[.,]\\d{1,9})");

    private static final Pattern FLAG_CLAUSE = Pattern.compile("[;:,.] ([^;:,]* )?--[a-z][^;:]*");

    /**
     * Reads the fields, of which any may be empty.
     *
     * @throws IllegalArgumentException naming the one at fault
     */
    public static TeachingForm parse(UnaryOperator<String> field) {
        String label = field.apply("label");
        String mmPerUnit = field.apply("mmPerUnit");
        if (label.length() > Limits.NAME) {
            throw new IllegalArgumentException("a label has at most " + Limits.NAME + " characters");
        }
        Stated stated = new Stated(
                label.isBlank() ? null : Shape.composed(label.strip()),
                limits(field.apply("tolerance").strip())
                        .withRejectFlipped(field.apply("flipped").equals("reject"))
                        .withAnySize(field.apply("size").equals("any")),
                field.apply("flipped").equals("accept"),
                mmPerUnit.isBlank() ? null : positive("scale", mmPerUnit),
                switch (field.apply("role")) {
                    case "replace" -> Stated.Role.REPLACE;
                    case "sample" -> Stated.Role.ADD_SAMPLE;
                    default -> Stated.Role.IF_IT_FITS;
                });
        return new TeachingForm(
                stated,
                field.apply("camera").isEmpty() ? null : field.apply("camera"),
                Stream.of(field.apply("layers").split(",", -1))
                        .map(String::strip)
                        .filter(layer -> !layer.isEmpty())
                        .toList());
    }

    private static Teaching limits(String tolerance) {
        if (tolerance.isEmpty()) {
            return Teaching.NONE;
        }
        double value = positive("tolerance", tolerance.replaceFirst("(%|mm)$", ""));
        return tolerance.endsWith("%") ? Teaching.NONE.withTolerancePercent(value) : Teaching.NONE.withTolerance(value);
    }

    private static double positive(String field, String text) {
        double value = NUMBER.matcher(text.strip()).matches()
                ? Double.parseDouble(text.strip().replace(',', '.'))
                : 0;
        if (value <= 0) {
            throw new IllegalArgumentException(
                    "the " + field + " " + InputFile.quote(text) + " is not a number above 0, such as 0.25");
        }
        return value;
    }

    /**
     * A message of the file readers, which the commands share, in the words of this form. A flag that is one of its fields gets that
     * field's name, and the clause that advises any other is dropped.
     */
    public static String inItsWords(String message) {
        String named =
                message.replaceAll("--(entry-)?mm-per-unit", "“mm per unit”").replaceAll("--layer\\b", "“Layers”");
        return FLAG_CLAUSE.matcher(named).replaceAll("");
    }
}
