package dev.shapeline.core.part.follow;

import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Flaw;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.part.follow.Glimpse.Thing;
import dev.shapeline.core.shape.Measurement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one place in the field has shown of a part.
 *
 * @param place where the part first stood here; {@code centre} is where it stood in the frame that is kept
 * @param spots where it is off its entry, in the image
 * @param strain its deviation in limits, at the worst flaw or else the worst place; 0 where the profile has no limit
 * @param chipped whether material is missing
 * @param answer null once a later view stands for this one
 */
record View(
        Kind kind,
        long frame,
        Shift place,
        Shift centre,
        Blob.@Nullable Located world,
        @Nullable String label,
        List<Shift> spots,
        double strain,
        boolean chipped,
        List<Measurement> measurements,
        Part.Seen seen,
        @Nullable Answer answer) {
    enum Kind {
        GOOD,
        /** Good but for the value of a measure, which all views settle together. */
        MEASURED,
        BAD
    }

    static View of(Thing thing, long frame) {
        Answer answer = thing.answer();
        Fit fit = answer.fit();
        List<Flaw> flaws = fit == null ? List.of() : fit.flaws();
        List<Measurement> measurements = fit == null ? List.of() : fit.measurements();
        boolean measured = answer.cause() == Cause.MEASURE
                && flaws.isEmpty()
                && measurements.stream().allMatch(taken -> taken.value() != null);
        Kind kind = answer.verdict() == Verdict.MATCHED ? Kind.GOOD : measured ? Kind.MEASURED : Kind.BAD;
        double overall =
                fit == null || fit.tolerance() == null ? 0 : fit.deviation().max() / fit.tolerance();
        return new View(
                kind,
                frame,
                thing.blob().centre(),
                thing.blob().centre(),
                thing.blob().world(),
                answer.label(),
                flaws.isEmpty() && fit != null && answer.cause() == Cause.NOTHING_FITS
                        ? List.of(new Shift(fit.deviation().x(), fit.deviation().y()))
                        : flaws.stream()
                                .map(flaw -> new Shift(flaw.x(), flaw.y()))
                                .toList(),
                flaws.stream()
                        .mapToDouble(flaw -> flaw.size() / Math.max(flaw.limit(), 1e-9))
                        .max()
                        .orElse(overall),
                flaws.stream().anyMatch(flaw -> flaw.kind() == Flaw.Kind.MISSING_MATERIAL),
                measurements,
                thing.seen(),
                answer);
    }

    View with(Shift firstPlace, @Nullable Answer kept) {
        return new View(
                kind, frame, firstPlace, centre, world, label, spots, strain, chipped, measurements, seen, kept);
    }

    /** Whether an earlier view's answer can be let go. One with a flaw cannot, since this one's may prove to be a speck's. */
    boolean standsFor(View earlier) {
        return kind == earlier.kind && (kind == Kind.GOOD || (label == null && earlier.label == null));
    }

    boolean bad() {
        return kind == Kind.BAD;
    }
}
