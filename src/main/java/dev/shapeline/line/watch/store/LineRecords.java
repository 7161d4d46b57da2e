package dev.shapeline.line.watch.store;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.client.Revision;
import dev.shapeline.line.event.UnknownGroup;
import java.util.Optional;

/** What the watch looks up beside the answers. For one thread. */
public interface LineRecords {
    /** A contour as it was sent, unless Kafka no longer has it. */
    Optional<Shape> contour(UnknownGroup.Sample where);

    /** The gallery at a revision, unless the log lacks it or is in doubt there. */
    Optional<Revision> revision(long number);

    /** The present gallery, unless it is in doubt. */
    Optional<Revision> latest();

    /** A contour on the plane that it was matched in. */
    default Optional<Shape> corrected(UnknownGroup.Sample where) {
        return contour(where)
                .flatMap(sent -> sent.camera() == null
                        ? Optional.of(sent)
                        : revision(where.galleryRevision()).flatMap(then -> then.corrected(sent)));
    }
}
