package dev.shapeline.line.watch.unknown;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.client.Revision;
import java.util.List;
import java.util.stream.Stream;

/** Ends the groups whose parts the gallery now sorts, however they were taught. Each call does a bounded amount of work. */
final class TaughtGroups {
    private static final int GROUPS_PER_CALL = 20;
    private static final int ENTRIES_PER_CALL = 1_000;

    /** A group ends when it is taught, so only so many of the latest entries are looked through. */
    private static final int LATEST_ENTRIES = 10_000;

    /** Samples of one label that a group is held against. */
    private static final int MOST_SAMPLES = 20;

    /** Of an entry that is unusable: it is near to nothing. */
    private static final double[] NOWHERE = {0, Double.NaN};

    /** By the identity of the entry, which stays the same from revision to revision. */
    private final Cache<Shape, double[]> descriptors =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    void drop(Groups groups, Revision gallery) {
        long revision = gallery.state().revision();
        List<Group> due = groups.pool(true)
                .filter(group -> group.refusedAt != revision)
                .limit(GROUPS_PER_CALL)
                .toList();
        if (due.isEmpty() || !describe(gallery)) {
            return;
        }
        for (Group group : due) {
            List<Shape> near = Likeness.nearest(
                            group.descriptor, latest(gallery), entry -> requireNonNull(descriptors.getIfPresent(entry)))
                    .stream()
                    .flatMap(entry -> Stream.concat(
                            Stream.of(entry),
                            gallery.sortedAs(entry.labelOrId()).stream().limit(MOST_SAMPLES)))
                    .map(Shape::id)
                    .distinct()
                    .flatMap(id -> gallery.entry(id).stream())
                    .toList();
            Shape first = groups.first(group).shape();
            if (Likeness.guarded(() -> Likeness.of(near).decide(first))
                    .filter(answer -> answer.verdict() == Verdict.MATCHED || answer.cause() == Cause.FLIPPED)
                    .isPresent()) {
                groups.drop(group);
            } else {
                group.refusedAt = revision;
                groups.save(group);
            }
        }
    }

    private static Stream<Shape> latest(Revision gallery) {
        List<Shape> all = gallery.state().entries();
        return all.subList(Math.max(0, all.size() - LATEST_ENTRIES), all.size()).stream();
    }

    /** Describes some more entries, and says whether that was all. */
    private boolean describe(Revision gallery) {
        List<Shape> next = latest(gallery)
                .filter(entry -> descriptors.getIfPresent(entry) == null)
                .limit(ENTRIES_PER_CALL)
                .toList();
        next.forEach(entry -> descriptors.put(
                entry,
                gallery.corrected(entry)
                        .flatMap(Likeness::describe)
                        .map(Likeness::descriptor)
                        .orElse(NOWHERE)));
        return next.size() < ENTRIES_PER_CALL;
    }
}
