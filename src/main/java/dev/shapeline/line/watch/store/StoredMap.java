package dev.shapeline.line.watch.store;

import static java.util.Objects.requireNonNull;

import dev.shapeline.line.event.StoredFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * The objects under one prefix of a store, held as objects so that they can be changed many times and written once. A
 * processor must {@link #save} before it returns, since a commit may follow.
 */
public final class StoredMap<T> {
    private final KeyValueStore<String, byte[]> store;
    private final String prefix;
    private final Map<String, T> live = new TreeMap<>();
    private final Set<String> changed = new HashSet<>();

    /** Reads what the store holds. */
    public StoredMap(KeyValueStore<String, byte[]> store, String prefix, Class<T> type) {
        this.store = store;
        this.prefix = prefix;
        try (KeyValueIterator<String, byte[]> all = store.prefixScan(prefix, new StringSerializer())) {
            all.forEachRemaining(
                    one -> live.put(one.key.substring(prefix.length()), StoredFormat.read(one.value, type)));
        }
    }

    /** An object that is about to be changed, and is made if there is none. */
    public T change(String key, Supplier<T> maker) {
        changed.add(key);
        return live.computeIfAbsent(key, any -> maker.get());
    }

    /** Notes that an object of {@link #all} has been changed. */
    public void changed(String key) {
        changed.add(key);
    }

    /** Applies a change to every object. It says whether it did anything. */
    public void changeIf(Predicate<T> change) {
        live.forEach((key, value) -> {
            if (change.test(value)) {
                changed.add(key);
            }
        });
    }

    public void remove(String key) {
        live.remove(key);
        changed.add(key);
    }

    /** In the order of the keys. */
    public Map<String, T> all() {
        return Collections.unmodifiableMap(live);
    }

    /** Removes and returns the objects that are older than a time, or are not among so many of the newest. */
    public List<T> removeStale(ToLongFunction<T> time, long oldest, int most) {
        List<String> oldestFirst = new ArrayList<>(live.keySet());
        oldestFirst.sort(Comparator.comparingLong(key -> time.applyAsLong(requireNonNull(live.get(key)))));
        List<T> removed = new ArrayList<>();
        for (String key : oldestFirst) {
            T value = requireNonNull(live.get(key));
            if (live.size() <= most && time.applyAsLong(value) >= oldest) {
                break;
            }
            removed.add(value);
            remove(key);
        }
        return removed;
    }

    public void save() {
        for (String key : changed) {
            T value = live.get(key);
            store.put(prefix + key, value == null ? null : StoredFormat.write(value));
        }
        changed.clear();
    }
}
