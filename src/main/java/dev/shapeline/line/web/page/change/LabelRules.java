package dev.shapeline.line.web.page.change;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.shape.Teaching;
import java.util.List;

/**
 * Tolerance, size and the flip rule belong to each entry. So a sample that joined a label without them would let parts
 * into its bin that the other samples turn away.
 */
final class LabelRules {
    private LabelRules() {}

    /**
     * A new sample with the rules of its label, wherever it states none itself.
     *
     * @throws IllegalArgumentException when they cannot hold for it
     */
    static Shape passOn(Pipeline line, Shape sample) {
        Pipeline.teachable(sample);
        String label = sample.labelOrId();
        List<Specimen> fellows = line.gallery().entries().stream()
                .filter(entry -> entry.label().equals(label))
                .toList();
        if (fellows.isEmpty()) {
            return sample;
        }
        Gallery own = new Gallery(fellows, null);
        Answer answer = line.with(own).decide(sample);
        Shape fellow = requireNonNullElse(answer.firstEntry(own), fellows.get(0).shape());
        if (fellow.mmPerUnit() != null && sample.mmPerUnit() == null) {
            throw new IllegalArgumentException("this shape has no scale, so it would pass as " + label
                    + " at any size: give it a scale or a camera");
        }

        return sample.withTeaching(flipRule(tolerance(sample, fellow), fellow, answer));
    }

    private static Teaching tolerance(Shape sample, Shape fellow) {
        Teaching own = sample.teaching();
        Double length = fellow.teaching().tolerance();
        Double percent = fellow.teaching().tolerancePercent();
        if (own.tolerance() != null || own.tolerancePercent() != null) {
            return own;
        }
        if (length == null) {
            return percent == null ? own : own.withTolerancePercent(percent);
        }
        if (fellow.mmPerUnit() != null) {
            return own.withTolerance(length);
        }
        // Without a scale, two shapes have no unit in common.
        Boundary boundary = new Boundary(Silhouette.of(fellow));
        return own.withTolerancePercent(100 * length / (boundary.diameter() * boundary.radius()));
    }

    private static Teaching flipRule(Teaching own, Shape fellow, Answer answer) {
        if (!hasFlipRule(fellow.teaching())) {
            return own;
        }
        Fit fit = answer.fit();
        if (fit != null && fit.pose().mirrored() && answer.verdict() != Verdict.UNKNOWN) {
            throw new IllegalArgumentException("this is " + fellow.labelOrId()
                    + " lying flipped, and that label tells its two sides apart: teach one that lies right side up");
        }
        return hasFlipRule(own)
                ? own
                : own.withRejectFlipped(fellow.teaching().rejectFlipped())
                        .withFlippedLabel(fellow.teaching().flippedLabel());
    }

    private static boolean hasFlipRule(Teaching teaching) {
        return teaching.rejectFlipped() || teaching.flippedLabel() != null;
    }
}
