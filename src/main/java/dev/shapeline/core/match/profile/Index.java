package dev.shapeline.core.match.profile;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.answer.Answer;

/** One profile's way of deciding against one gallery. Safe to share between threads. */
public interface Index {
    /**
     * Decides a query. The answer depends on nothing but the arguments and the gallery, which is not empty, and its
     * verdict does not depend on {@code top}.
     *
     * @param top how many candidates to list, at least 1
     */
    Answer match(Specimen query, int top);

    /**
     * An index of another gallery, reusing the work done for the {@link Specimen} objects that both hold. It answers as
     * one built afresh would, and this index stays valid.
     */
    Index reindex(Gallery gallery);
}
