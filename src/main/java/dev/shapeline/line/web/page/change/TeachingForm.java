package dev.shapeline.line.web.page.change;

import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.input.source.InputFile;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What an operator has typed about the shapes to teach. It wins over what a file says.
 *
 * @param limits holds the tolerance and the flip rule, where they were given
 * @param mmPerUnit for shapes that have no scale
 * @param camera the calibration that corrects a photo
 */
public record TeachingForm(
        @Nullable String label,
        Teaching limits,
        @Nullable Double mmPerUnit,
        @Nullable String camera) {
    /** A decimal comma is taken, but not where it could also separate thousands. */
    private static final Pattern NUMBER =
            Pattern.compile("(?![1-9]\\d{0,2},\\d{3}$)(\\d{1,9}([.,]\\d{1,9})?|[.,]\\d{1,9})");

    /**
     * Reads the fields, of which any may be empty.
     *
     * @throws IllegalArgumentException naming the one at fault
     */
    public static TeachingForm parse(
            String label, String tolerance, boolean rejectFlipped, String mmPerUnit, String camera) {
        if (label.length() > Limits.NAME) {
            throw new IllegalArgumentException("a label has at most " + Limits.NAME + " characters");
        }
        return new TeachingForm(
                label.isBlank() ? null : Shape.composed(label.strip()),
                limits(tolerance.strip()).withRejectFlipped(rejectFlipped),
                mmPerUnit.isBlank() ? null : positive("scale", mmPerUnit),
                camera.isEmpty() ? null : camera);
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

    String requiredLabel() {
        if (label == null) {
            throw new IllegalArgumentException("give the part a label");
        }
        return label;
    }

    /** The shape with this label and these limits. */
    Shape applyTo(Shape shape) {
        Teaching own = limits.rejectFlipped() ? shape.teaching().withRejectFlipped(true) : shape.teaching();
        if (limits.tolerancePercent() != null) {
            own = own.withTolerancePercent(limits.tolerancePercent());
        } else if (limits.tolerance() != null) {
            own = own.withTolerance(limits.tolerance());
        }
        return shape.withCapture(Capture.NONE)
                .withLabel(label == null ? shape.label() : label)
                .withTeaching(own);
    }
}
