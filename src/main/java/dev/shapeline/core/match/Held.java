package dev.shapeline.core.match;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.profile.Index;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Entries that a query may be held against, with their index. Safe to share between threads. */
final class Held {
    /** A search costs about as much for this many labels as for one, so they are asked in groups of this many groups. */
    private static final int GROUPS = 8;

    final Gallery gallery;
    final IndexByUnit index;
    final GlintRules glints;

    /** Threads may race to build the same. */
    private volatile @Nullable List<Held> groups;

    /** {@code index} is of the gallery's entries. */
    Held(Index index, Gallery gallery) {
        this.gallery = gallery;
        this.index = new IndexByUnit(index, gallery);
        glints = new GlintRules(gallery);
    }

    /** Only these labels' entries. */
    Held among(Collection<String> labels) {
        Set<String> wanted = Set.copyOf(labels);
        Predicate<Specimen> has = entry -> wanted.contains(entry.label());
        return new Held(
                index.whole().among(has),
                new Gallery(gallery.entries().stream().filter(has).toList(), gallery.model()));
    }

    /** Its labels, dealt into a few groups. There are none when it has a single label. */
    List<Held> groups() {
        List<Held> made = groups;
        if (made == null) {
            List<String> labels = gallery.entries().stream()
                    .map(Specimen::label)
                    .distinct()
                    .sorted()
                    .toList();
            int count = labels.size() == 1 ? 0 : Math.min(GROUPS, labels.size());
            made = IntStream.range(0, count)
                    .mapToObj(i -> among(labels.subList(i * labels.size() / count, (i + 1) * labels.size() / count)))
                    .toList();
            groups = made;
        }
        return made;
    }
}
