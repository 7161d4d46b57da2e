package dev.shapeline.line.watch.unknown;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Query;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.StoredFormat;
import dev.shapeline.line.watch.store.AnsweredPart;
import dev.shapeline.line.watch.store.StoredMap;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.kafka.streams.state.KeyValueStore;

/** All groups of a line, within fixed bounds. For one thread. */
final class Groups {
    /** Every flawed part is single. They have their own bound, so that they push out no group. */
    private static final int MOST_SINGLES = 1_000;

    private static final int MOST_SHOWN = 200;

    /** Of the first parts in the store, for single parts and again for groups. */
    private static final int MOST_BYTES = 16 << 20;

    /** One first part, which is about 12,000 points, or 35,000 in whole pixels. Kafka's usual limit is twice this. */
    private static final int LARGEST_BYTES = 500_000;

    /** No more could be stored, and fitting them would take seconds. */
    private static final int MOST_POINTS = 35_000;

    /** First parts that are kept ready for fitting, by their size in the store. They take several times that. */
    private static final int READY_BYTES = 2 << 20;

    /** What even the smallest takes, in the same measure. */
    private static final int LEAST_READY_BYTES = 10_000;

    private static final String FIRST = "first/";

    private record Ready(Pipeline pipeline, int bytes) {}

    private final KeyValueStore<String, byte[]> store;
    private final StoredMap<Group> groups;
    private final Consumer<String> ended;
    private final Cache<String, Ready> ready = Caffeine.newBuilder()
            .maximumWeight(READY_BYTES)
            .weigher((String name, Ready one) -> Math.max(LEAST_READY_BYTES, one.bytes()))
            .executor(Runnable::run)
            .build();

    /** {@code ended} gets the name of each shown group that is dropped. */
    Groups(KeyValueStore<String, byte[]> store, Consumer<String> ended) {
        this.store = store;
        this.ended = ended;
        groups = new StoredMap<>(store, "group/", Group.class);
    }

    /** Puts a part in the first group that it fits, trying larger groups first, or begins one with it. */
    void add(AnsweredPart part, Shape shape, long now) {
        int points = shape.outline().size()
                + shape.holes().stream().mapToInt(Ring::size).sum();
        Query.Described described =
                points > MOST_POINTS ? null : Likeness.describe(shape).orElse(null);
        if (described == null) {
            return;
        }
        double[] descriptor = Likeness.descriptor(described);
        Optional<Group> home = Stream.of(true, false)
                .flatMap(shown -> Likeness.nearest(
                        descriptor,
                        // A part without a scale would fit every size, and join them in one group.
                        pool(shown).filter(group -> Double.isNaN(group.descriptor[0]) == Double.isNaN(descriptor[0])),
                        group -> group.descriptor)
                        .stream())
                .sorted(Comparator.comparingLong(group -> -group.count))
                .filter(group -> Likeness.matches(pipeline(group), described))
                .findFirst();
        home.or(() -> begin(part, shape, descriptor)).ifPresent(group -> {
            group.add(part, now);
            save(group);
            if (group.count <= 2) {
                trim(group.shown());
            }
        });
    }

    private Optional<Group> begin(AnsweredPart part, Shape shape, double[] descriptor) {
        byte[] first = StoredFormat.write(FirstPart.of(shape));
        if (first.length > LARGEST_BYTES) {
            return Optional.empty();
        }
        String name = "g" + part.partition() + "-" + part.offset();
        // Offsets come again when the contour topic is made again.
        Optional.ofNullable(groups.all().get(name)).ifPresent(this::drop);
        store.put(FIRST + name, first);
        Group group = groups.change(name, Group::new);
        group.name = name;
        group.descriptor = descriptor;
        group.bytes = first.length;
        return Optional.of(group);
    }

    /** Drops those that have waited longest for a part. */
    private void trim(boolean shown) {
        int room = shown ? MOST_SHOWN : MOST_SINGLES;
        long bytes = 0;
        for (Group group :
                pool(shown).sorted(Comparator.comparingLong(one -> -one.heard)).toList()) {
            bytes += group.bytes;
            if (--room < 0 || bytes > MOST_BYTES) {
                drop(group);
            }
        }
    }

    /** The groups that are shown, or the single parts. */
    Stream<Group> pool(boolean shown) {
        return groups.all().values().stream().filter(group -> group.shown() == shown);
    }

    FirstPart first(Group group) {
        return StoredFormat.read(store.get(FIRST + group.name), FirstPart.class);
    }

    void save(Group group) {
        groups.changed(group.name);
        groups.save();
    }

    void drop(Group group) {
        groups.remove(group.name);
        groups.save();
        store.put(FIRST + group.name, null);
        ready.invalidate(group.name);
        if (group.shown()) {
            ended.accept(group.name);
        }
    }

    private Pipeline pipeline(Group group) {
        return requireNonNull(ready.get(
                        group.name,
                        name -> new Ready(Likeness.of(List.of(first(group).shape())), group.bytes)))
                .pipeline();
    }
}
