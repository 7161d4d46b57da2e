package dev.shapeline.line.web.page.change;

import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.teach.Stated;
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
                Typed.withTolerance(Teaching.NONE, field.apply("tolerance"), "mm")
                        .withRejectFlipped(field.apply("flipped").equals("reject"))
                        .withAnySize(field.apply("size").equals("any")),
                field.apply("flipped").equals("accept"),
                mmPerUnit.isBlank() ? null : Typed.positive("scale", mmPerUnit, "mm"),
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

    /**
     * A message of the file readers, which the commands share, in the words of this form. A flag that is one of its fields gets that
     * field's name, and the clause that advises any other is dropped.
     */
    public static String inItsWords(String message) {
        String named =
                message.replaceAll("--(entry-)?mm-per-unit", "“mm per unit”").replaceAll("--layer\\b", "“Layers”");
        return FLAG_CLAUSE
                .matcher(named.replace(
                        "gallery resize scales or frees entries", "teach it again with a camera or a scale"))
                .replaceAll("");
    }
}
