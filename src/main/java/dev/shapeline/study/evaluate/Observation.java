package dev.shapeline.study.evaluate;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.FlipRule;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.core.shape.Shape;
import org.jspecify.annotations.Nullable;

/**
 * An answer beside the truth.
 *
 * @param taught whether the gallery that answered has a bin for the truth. If not, the part is a stranger and should be
 *     turned away
 * @param entry the first candidate as it was taught
 * @param camera the one that corrected the query
 * @param cautions at how many of {@link Sweep#CAUTIONS}, from the lowest, the part is matched, or null where the profile has no caution
 * @param closeUp null unless the query was traced from a photo that can be read again
 */
public record Observation(
        Shape query,
        String truth,
        boolean taught,
        Answer answer,
        @Nullable Shape entry,
        @Nullable Camera camera,
        @Nullable Integer cautions,
        @Nullable CloseUp closeUp) {

    Observation(Shape query, String truth, boolean taught, Answer answer, @Nullable Shape entry) {
        this(query, truth, taught, answer, entry, null, null, null);
    }

    Observation in(@Nullable CloseUp photo) {
        return new Observation(query, truth, taught, answer, entry, camera, cautions, photo);
    }

    boolean accepted() {
        return answer.verdict() == Verdict.MATCHED;
    }

    boolean wrongBin() {
        return accepted() && !truth.equals(answer.label());
    }

    boolean falseReject() {
        return taught && !accepted();
    }

    /** The first candidate's label, or the one that it gives to a part on its back. Null with no candidate. */
    @Nullable
    String firstLabel() {
        if (entry != null) {
            return FlipRule.label(entry, mirrored());
        }
        return answer.candidates().isEmpty() ? null : answer.candidates().get(0).label();
    }

    boolean firstRight() {
        return truth.equals(firstLabel());
    }

    /** From the first candidate; infinite with none. */
    double distance() {
        return answer.candidates().isEmpty()
                ? Double.POSITIVE_INFINITY
                : answer.candidates().get(0).distance();
    }

    /** The deviation in tolerances; NaN for a heap, and where the profile measured none or had no tolerance. */
    double strain() {
        Fit fit = answer.fit();
        return fit == null || fit.tolerance() == null || answer.heap() != null
                ? Double.NaN
                : fit.deviation().max() / fit.tolerance();
    }

    boolean barredAsFlipped() {
        return entry != null && FlipRule.turnsAway(entry, mirrored());
    }

    boolean failsAMeasure() {
        return answer.fit() != null && !answer.fit().measurements().stream().allMatch(Measurement::ok);
    }

    /** Whether the query is its first candidate, vertex for vertex. */
    boolean isCopy() {
        return entry != null && entry.outline().equals(query.outline());
    }

    private boolean mirrored() {
        return answer.fit() != null && answer.fit().pose().mirrored();
    }
}
