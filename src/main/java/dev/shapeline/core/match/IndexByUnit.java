package dev.shapeline.core.match;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.inspect.Inspection;
import dev.shapeline.core.inspect.Workpiece;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Heap;
import dev.shapeline.core.match.profile.Index;
import dev.shapeline.core.match.profile.Proposal;
import dev.shapeline.core.shape.Unit;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * Holds a query against the entries whose unit goes with its own, so that a label can be taught for each of several cameras.
 * The other entries can only tell that a size cannot be checked. Safe to share between threads.
 */
final class IndexByUnit {
    private final Index index;
    private final Set<Unit> units;

    /** Empty unless the gallery mixes units. */
    private final Map<Set<Unit>, Index> parts = new ConcurrentHashMap<>();

    IndexByUnit(Index index, Gallery gallery) {
        this.index = index;
        units = gallery.entries().parallelStream().map(Specimen::taughtUnit).collect(Collectors.toUnmodifiableSet());
    }

    Index whole() {
        return index;
    }

    /** {@code heaps}: whether a query that no single entry fits is searched for several. */
    Answer answer(Workpiece query, Index.Features features, int top, boolean heaps) {
        Map<Boolean, Set<Unit>> going = units.stream()
                .collect(Collectors.partitioningBy(query.size.unit()::goesWith, Collectors.toUnmodifiableSet()));
        Set<Unit> checkable = requireNonNull(going.get(true));
        Set<Unit> others = requireNonNull(going.get(false));
        if (checkable.isEmpty()) {
            return index.propose(query, features, top).answer();
        }
        Index checked = of(checkable);
        Proposal proposal = checked.propose(query, features, top);
        if (!others.isEmpty()) {
            Proposal unchecked = of(others).propose(query, features, top);
            if (isLikelier(unchecked, proposal)) {
                return unchecked.answer();
            }
        }
        Heap heap = heaps ? checked.separate(proposal) : null;
        return heap == null ? proposal.answer() : proposal.answer(heap);
    }

    /** At a free size any part of the same proportions fits, so that counts only against a fit that is clearly worse. */
    private static boolean isLikelier(Proposal unchecked, Proposal checked) {
        Inspection free = unchecked.first();
        Inspection sized = checked.first();
        return unchecked.fits()
                && (checked.isOfNothing() || (!free.label().equals(sized.label()) && sized.isClearlyFartherThan(free)));
    }

    private Index of(Set<Unit> wanted) {
        return wanted.size() == units.size()
                ? index
                : parts.computeIfAbsent(wanted, key -> index.among(entry -> key.contains(entry.taughtUnit())));
    }
}
