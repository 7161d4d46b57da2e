package dev.shapeline.core.match.answer;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.shape.Shape;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The decision on one query. Equal queries, galleries and settings give equal answers.
 *
 * @param label set for MATCHED and OUT_OF_TOLERANCE
 * @param cause set unless MATCHED, as {@code reason} is; null in an answer of the first version
 * @param candidates best first
 * @param runnerUp the best entry whose label is not the first candidate's
 * @param fit of the first candidate
 * @param algorithm the version of the method that gave it
 * @param heap its members, when the cause is TOUCHING
 * @param recipe the one in use for its camera
 * @param bin the label's in that recipe when MATCHED, and otherwise 0
 */
public record Answer(
        String id,
        Verdict verdict,
        @Nullable String label,
        @Nullable Cause cause,
        @Nullable String reason,
        List<Candidate> candidates,
        @Nullable Candidate runnerUp,
        @Nullable Fit fit,
        int algorithm,
        @Nullable Heap heap,
        @Nullable String recipe,
        int bin) {

    /** This build's. It rises with every release that can answer the same query, gallery and settings differently. */
    public static final int ALGORITHM = 5;

    /** With its places in the pixels of the camera that corrected the query. */
    public Answer seenBy(Camera camera, Gallery gallery) {
        if (fit == null) {
            return this;
        }
        Function<String, Point> centroid =
                entry -> requireNonNull(gallery.entry(entry)).silhouette().centroid();
        List<Member> members = members().stream()
                .map(one -> new Member(
                        one.verdict(),
                        one.label(),
                        one.cause(),
                        one.reason(),
                        one.entryId(),
                        one.fit().seenBy(camera, centroid.apply(one.entryId())),
                        one.clearance()))
                .toList();
        Fit seen = fit.seenBy(camera, centroid.apply(candidates.get(0).entryId()));
        return new Answer(
                id,
                verdict,
                label,
                cause,
                reason,
                candidates,
                runnerUp,
                seen,
                algorithm,
                heap == null ? null : new Heap(members, heap.unexplained()),
                recipe,
                bin);
    }

    /** As the answer to a contour of several parts. */
    public Answer of(Heap parts) {
        return new Answer(id, verdict, label, cause, reason, candidates, runnerUp, fit, algorithm, parts, recipe, bin);
    }

    public Answer named(String other) {
        return new Answer(
                other, verdict, label, cause, reason, candidates, runnerUp, fit, algorithm, heap, recipe, bin);
    }

    public Answer with(Fit other) {
        return new Answer(id, verdict, label, cause, reason, candidates, runnerUp, other, algorithm, heap, recipe, bin);
    }

    /** With a remedy after its reason. */
    public Answer advising(String remedy) {
        return new Answer(
                id,
                verdict,
                label,
                cause,
                reason + "; " + remedy,
                candidates,
                runnerUp,
                fit,
                algorithm,
                heap,
                recipe,
                bin);
    }

    /** With a recipe's name and a bin. */
    public Answer in(@Nullable String usedRecipe, int itsBin) {
        return new Answer(
                id, verdict, label, cause, reason, candidates, runnerUp, fit, algorithm, heap, usedRecipe, itsBin);
    }

    /** The first candidate as it was taught, from the gallery that gave this answer. */
    public @Nullable Shape firstEntry(Gallery gallery) {
        Specimen entry =
                candidates.isEmpty() ? null : gallery.entry(candidates.get(0).entryId());
        return entry == null ? null : entry.shape();
    }

    /** The answer for a contour that is no heap, before any recipe. */
    public Answer(
            String id,
            Verdict verdict,
            @Nullable String label,
            @Nullable Cause cause,
            @Nullable String reason,
            List<Candidate> candidates,
            @Nullable Candidate runnerUp,
            @Nullable Fit fit,
            int algorithm) {
        this(id, verdict, label, cause, reason, candidates, runnerUp, fit, algorithm, null, null, 0);
    }

    /** Empty unless it is a heap. */
    public List<Member> members() {
        return heap == null ? List.of() : heap.members();
    }

    /** An answer that names no candidate. */
    public static Answer refusal(String id, Verdict verdict, Cause cause, String reason) {
        return new Answer(id, verdict, null, cause, reason, List.of(), null, null, ALGORITHM);
    }
}
