package dev.shapeline.core.teach;

import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import org.jspecify.annotations.Nullable;

/**
 * What a user has said of all the shapes of a lesson, by flags or in a form. It wins over what their files say.
 *
 * @param rules holds those of a label's rules that were given
 * @param acceptsFlipped whether mirror images are to pass, whatever the label's rule has been
 */
public record Stated(
        @Nullable String label,
        Teaching rules,
        boolean acceptsFlipped,
        @Nullable Double mmPerUnit,
        Role role) {
    public static final Stated NOTHING = new Stated(null, Teaching.NONE, false, null, Role.IF_IT_FITS);

    /** What the shapes are to a label that is taught already. */
    public enum Role {
        /** Further samples, if they are traces that fit it. */
        IF_IT_FITS,
        /** They take the place of its samples. */
        REPLACE,
        /** Further samples, whether or not they fit. */
        ADD_SAMPLE
    }

    public Stated as(Role other) {
        return new Stated(label, rules, acceptsFlipped, mmPerUnit, other);
    }

    /** Throws {@link IllegalArgumentException} when none was given. */
    public String requiredLabel() {
        if (label == null) {
            throw new IllegalArgumentException("give the part a label");
        }
        return label;
    }

    /** The shape with this label, this scale and these rules. Of its capture it keeps the camera, and what that needs to correct it. */
    public Shape applyTo(Shape shape) {
        Integer turned = shape.capture().orientation();
        Teaching own = shape.teaching();
        if (rules.tolerancePercent() != null) {
            own = own.withTolerancePercent(rules.tolerancePercent());
        } else if (rules.tolerance() != null) {
            own = own.withTolerance(rules.tolerance());
        }
        Capture kept = Capture.NONE.withCamera(shape.capture().camera());
        return shape.withCapture(turned == null ? kept : kept.withOrientation(turned))
                .withLabel(label == null ? shape.label() : label)
                .withMmPerUnit(mmPerUnit == null ? shape.mmPerUnit() : mmPerUnit)
                .withTeaching(own.withRejectFlipped(rules.rejectFlipped() || (own.rejectFlipped() && !acceptsFlipped))
                        .withFlippedLabel(rules.flippedLabel() == null ? own.flippedLabel() : rules.flippedLabel())
                        .withSymmetry(rules.symmetry() == null ? own.symmetry() : rules.symmetry())
                        .withView(rules.view() == null ? own.view() : rules.view())
                        .withAnySize(rules.anySize() || own.anySize())
                        .withUngauged(rules.ungauged() || own.ungauged()));
    }
}
