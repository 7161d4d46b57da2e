package dev.shapeline.line.watch.store;

import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.inspect.Pose;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.UnknownGroup;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the watch needs of one answer.
 *
 * @param time when the contour was sent, in epoch milliseconds
 * @param partition of the contour, as {@code offset} is
 * @param method differs between answers of other settings or of another algorithm
 * @param fitted null for an answer without a label
 * @param shown for a part that was seen more than once, the contour that its answer is of
 */
public record AnsweredPart(
        long time,
        int partition,
        long offset,
        String id,
        Verdict verdict,
        @Nullable Cause cause,
        @Nullable String label,
        @Nullable String camera,
        long revision,
        int method,
        boolean heapOfTaught,
        @Nullable Fitted fitted,
        @Nullable Source shown) {
    /** How the part lay on its entry. */
    public record Fitted(
            String entryId,
            Pose pose,
            double deviation,
            double rms,
            @Nullable Double tolerance,
            List<Measurement> measurements) {}

    public static AnsweredPart of(MatchEvent event, long time) {
        Answer answer = event.answer();
        String camera = event.camera();
        return new AnsweredPart(
                time,
                event.source().partition(),
                event.source().offset(),
                cut(answer.id()),
                answer.verdict(),
                answer.cause(),
                answer.label(),
                camera == null ? null : cut(camera),
                event.galleryRevision(),
                Objects.hash(event.settings(), answer.algorithm()),
                isHeapOfTaught(answer),
                fitted(answer),
                event.part() == null ? null : event.shown());
    }

    /** Whether a taught part was found whole in it. A heap of none but faulty parts is often one part that nobody has taught. */
    public static boolean isHeapOfTaught(Answer answer) {
        return answer.members().stream().anyMatch(member -> member.verdict() == Verdict.MATCHED);
    }

    private static @Nullable Fitted fitted(Answer answer) {
        Fit fit = answer.fit();
        if (fit == null
                || answer.label() == null
                || answer.candidates().isEmpty()
                || !Double.isFinite(fit.deviation().max() + fit.deviation().rms())) {
            return null;
        }
        Double tolerance = fit.tolerance();
        return new Fitted(
                answer.candidates().get(0).entryId(),
                fit.pose(),
                fit.deviation().max(),
                fit.deviation().rms(),
                tolerance != null && tolerance > 0 && Double.isFinite(tolerance) ? tolerance : null,
                fit.measurements().stream()
                        .filter(one -> one.value() != null && Double.isFinite(one.value()))
                        .toList());
    }

    /** An attribute, and the id of an INVALID contour, may be of any length. */
    private static String cut(String text) {
        return text.substring(0, Math.min(text.length(), Limits.NAME));
    }

    /** Where its contour is. */
    public UnknownGroup.Sample sample() {
        return shown == null
                ? new UnknownGroup.Sample(id, partition, offset, revision)
                : new UnknownGroup.Sample(id, shown.partition(), shown.offset(), revision);
    }
}
