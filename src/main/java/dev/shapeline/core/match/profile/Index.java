package dev.shapeline.core.match.profile;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.answer.Heap;
import dev.shapeline.core.shape.Boundary;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a profile must do against one gallery: propose an entry and a pose. Safe to share between threads. */
public interface Index {

    /** What the profile computes of a query before it meets a gallery. */
    interface Features {}

    /** An entry as this profile wants it kept. It depends on no gallery. */
    default Specimen entry(Specimen taught, Boundary boundary) {
        return taught;
    }

    /** Depends on the query alone, so any index of the same settings takes the result. */
    Features describe(Workpiece query);

    /**
     * Searches the gallery, which is not empty. The result depends on nothing but the arguments and the gallery.
     *
     * @param top how many candidates to list, at least 1; it changes nothing else
     */
    Proposal propose(Workpiece query, Features features, int top);

    /** An entry of the gallery, with what it has from the other samples of its label. */
    Template template(Specimen entry);

    /**
     * This index at several cautions, for one query. They may share its search. A profile that has no caution answers alike at
     * all.
     */
    default List<Index> atCautions(List<Double> levels) {
        return Collections.nCopies(levels.size(), this);
    }

    /** The members of a query that no single entry fits, where the profile can find them and it is a heap. */
    default @Nullable Heap separate(Proposal failed) {
        return null;
    }

    /** An index that proposes only some of these entries. They keep what they have from their labels' other samples. */
    Index among(Predicate<Specimen> wanted);

    /**
     * An index of another gallery, reusing the work done for the {@link Specimen} objects that both hold. It answers as
     * one built afresh would, and this index stays valid.
     */
    Index reindex(Gallery gallery);
}
