package dev.shapeline.core.part.follow;

import dev.shapeline.core.camera.Camera;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Candidate;
import dev.shapeline.core.match.answer.Member;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.ImageSize;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Tracing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One contour of a frame with its answer, as small as following allows.
 *
 * @param field null where the contour does not say how large its image is
 * @param things what it shows: none for an empty frame, and one for each member of a heap
 */
public record Glimpse(
        Capture capture, Part.Seen seen, @Nullable Field field, List<Thing> things) {
    /**
     * A part, or a piece of one, as one frame shows it.
     *
     * @param touching whether it is a member of a heap, of which some may be hidden
     * @param shaded whether its entry is lit from the front, where shadows and glints come and go
     */
    public record Thing(Blob blob, Answer answer, Part.Seen seen, boolean touching, boolean shaded) {
        boolean whole() {
            return blob.clipped() == 0;
        }
    }

    /** {@code answer}: with its bin, from this gallery. */
    public static Glimpse of(Shape contour, Answer answer, Gallery gallery, Part.Seen seen) {
        return of(
                contour,
                answer,
                id -> Optional.ofNullable(gallery.entry(id))
                        .map(Specimen::shape)
                        .orElse(null),
                contour.camera() == null ? null : gallery.cameras().get(contour.camera()),
                seen);
    }

    /** The same by a gallery's entries as they were taught, and the calibration that the contour names. */
    public static Glimpse of(
            Shape contour,
            Answer answer,
            Function<String, @Nullable Shape> entries,
            @Nullable Camera camera,
            Part.Seen seen) {
        ImageSize size = contour.frame() != null || camera == null
                ? contour.frame()
                : camera.calibration().imageSize();
        Field field = size == null || !(size.width() > 1 && size.height() > 1)
                ? null
                : new Field(0, 0, size.width() - 1, size.height() - 1);
        List<Thing> things = new ArrayList<>();
        for (Member member : answer.members().size() > 1 ? answer.members() : List.<Member>of()) {
            Shape entry = entries.apply(member.entryId());
            Shape posed = entry == null ? null : entry.moved(member.fit().pose().toSimilarity());
            Blob blob = posed == null
                    ? null
                    : Blob.of(camera == null ? posed : posed.mapped(camera::toPixels), null, camera);
            if (entry != null && blob != null) {
                things.add(new Thing(blob, ofMember(answer, member, entry), seen, true, false));
            }
        }
        Blob blob = things.isEmpty() ? Blob.of(contour, field, camera) : null;
        if (blob != null) {
            Shape entry = answer.candidates().isEmpty()
                    ? null
                    : entries.apply(answer.candidates().get(0).entryId());
            Tracing tracing = entry == null ? null : entry.teaching().tracing();
            things.add(new Thing(blob, answer, seen, false, tracing != null && tracing.isFrontLit()));
        }
        return new Glimpse(contour.capture(), seen, field, things);
    }

    /** A contour that got no answer. It still completes its frame. */
    public static Glimpse unseen(Capture capture, Part.Seen seen) {
        return new Glimpse(capture, seen, null, List.of());
    }

    /** Whether this is a contour of the same frame that was sent once more. */
    boolean repeats(Glimpse other) {
        return !things.isEmpty()
                && !other.things.isEmpty()
                && things.get(0)
                        .blob()
                        .centre()
                        .equals(other.things.get(0).blob().centre())
                && things.get(0).blob().area() == other.things.get(0).blob().area();
    }

    /** The heap's verdict, since no gate can part its members, with this member's entry and pose. */
    private static Answer ofMember(Answer heap, Member member, Shape entry) {
        return new Answer(
                        heap.id(),
                        heap.verdict(),
                        heap.label(),
                        heap.cause(),
                        heap.reason(),
                        List.of(new Candidate(
                                entry.id(),
                                entry.labelOrId(),
                                member.fit().deviation().rms())),
                        null,
                        member.fit(),
                        heap.algorithm())
                .in(heap.recipe(), 0);
    }
}
