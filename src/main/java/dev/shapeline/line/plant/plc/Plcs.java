package dev.shapeline.line.plant.plc;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The PLCs of one link, by address. Until one of them has acknowledged a result, the results also wait unclaimed, and each
 * new address finds them there: someone who only looks takes nothing from the gate. Safe on any thread.
 */
final class Plcs {
    /** Stands in place of an address for the results that no PLC has claimed. */
    static final String UNCLAIMED = "first";

    static final int MOST = 32;

    /** Far longer than any PLC's cycle. */
    static final Duration SILENCE = Duration.ofSeconds(5);

    /** A gate that is silent for this long while another reads has been taken away, or has a new address. */
    static final Duration RETIREMENT = Duration.ofMinutes(10);

    private final int capacity;
    private final LongSupplier nanos;
    private final Map<String, Plc> known = new TreeMap<>();

    /** The last request of each that has come since the start. The others may be another instance's. */
    private final Map<Plc, Long> heard = new HashMap<>();

    private final Map<TopicPartition, Long> read = new HashMap<>();
    private final Map<TopicPartition, Long> firstEnds = new HashMap<>();
    private @Nullable Plc unclaimed;

    Plcs(int capacity, Map<String, Bookmark> saved, LongSupplier nanos) {
        this.capacity = capacity;
        this.nanos = nanos;
        saved.forEach((address, bookmark) -> known.put(address, new Plc(address, capacity, bookmark)));
        Plc first = known.remove(UNCLAIMED);
        unclaimed = first == null || known.values().stream().anyMatch(Plc::isGate)
                ? new Plc(UNCLAIMED, capacity, Bookmark.NONE)
                : first;
    }

    /** Where to read from, given the partitions' ends: at first the oldest result that waited, and later where it left off. */
    synchronized Map<TopicPartition, Long> start(Map<TopicPartition, Long> ends) {
        boolean first = firstEnds.isEmpty();
        ends.forEach((partition, end) -> {
            if (first) {
                // No queue has room for more, and a transaction's marker takes an offset too.
                long earliest = Math.max(0, end - 2L * capacity);
                read.put(partition, end);
                firstEnds.put(partition, end);
                all().forEach(plc -> read.merge(partition, plc.resume(partition, earliest, end), Math::min));
            } else {
                read.put(partition, Math.min(read.getOrDefault(partition, 0L), end));
                firstEnds.computeIfPresent(partition, (any, offset) -> Math.min(offset, end));
                all().forEach(plc -> plc.noLaterThan(partition, end));
            }
        });
        read.keySet().retainAll(ends.keySet());
        return Map.copyOf(read);
    }

    private Stream<Plc> all() {
        return Stream.concat(known.values().stream(), Stream.ofNullable(unclaimed));
    }

    /** Notes a request. Empty when the address is new, and all that there is room for are busy. */
    synchronized Optional<Plc> at(String address) {
        long now = nanos.getAsLong();
        Plc plc = known.get(address);
        if (plc == null) {
            if (known.size() >= MOST && !forgetOne(now)) {
                return Optional.empty();
            }
            plc = new Plc(address, capacity, new Bookmark(firstEnds, Bookmark.NONE.notes()));
            if (unclaimed != null) {
                plc.follow(unclaimed, now);
            }
            known.put(address, plc);
        }
        heard.put(plc, now);
        unclaimed = plc.isGate() ? null : unclaimed;
        return Optional.of(plc);
    }

    synchronized Optional<Plc> known(String address) {
        return Optional.ofNullable(known.get(address));
    }

    private boolean forgetOne(long now) {
        Optional<Plc> idle = known.values().stream()
                .filter(plc -> silence(plc, now) >= (plc.isGate() ? RETIREMENT : SILENCE).toNanos())
                .min(Comparator.comparing((Plc plc) -> plc.isGate() || plc.hasChosenRecipe())
                        .thenComparing(plc -> -silence(plc, now)));
        idle.ifPresent(plc -> {
            known.remove(plc.address());
            heard.remove(plc);
        });
        return idle.isPresent();
    }

    private long silence(Plc plc, long now) {
        Long last = heard.get(plc);
        return last == null ? Long.MAX_VALUE : now - last;
    }

    /** Call it when a PLC may have become a gate. */
    synchronized void acknowledged(Plc plc) {
        unclaimed = plc.isGate() ? null : unclaimed;
    }

    /** Whether a PLC takes the results, so that what others are shown does not count. */
    synchronized boolean haveGate() {
        return unclaimed == null;
    }

    /** Whether it was in the topic at the start, and is read only because it was waiting. */
    synchronized boolean isFromBefore(Result result) {
        return result.offset() < firstEnds.getOrDefault(result.partition(), 0L);
    }

    /** Passes over a record that is no result. */
    synchronized void skip(TopicPartition partition, long offset) {
        read.put(partition, offset + 1);
    }

    /** Gives a result to each, and says how many a gate has lost for it. */
    synchronized int add(Result result) {
        long now = nanos.getAsLong();
        List<Plc> gates = gates(now);
        int lost = 0;
        for (Plc plc : all().toList()) {
            int dropped = plc.add(result, now);
            lost = gates.contains(plc) ? Math.max(lost, dropped) : lost;
        }
        skip(result.partition(), result.offset());
        return lost;
    }

    /** Those whose queues matter. */
    private List<Plc> gates(long now) {
        if (unclaimed != null) {
            List<Plc> reading = reading(now);
            boolean onlyWatched = !reading.isEmpty() && reading.stream().noneMatch(Plc::readsBins);
            return onlyWatched ? List.of() : List.of(unclaimed);
        }
        List<Plc> gates = new ArrayList<>(known.values());
        gates.removeIf(plc -> !plc.isGate() || !heard.containsKey(plc));
        long latest = gates.stream().mapToLong(plc -> silence(plc, now)).min().orElse(0);
        gates.removeIf(plc -> silence(plc, now) - latest >= RETIREMENT.toNanos());
        return gates;
    }

    /** The length of the longest queue that matters. */
    synchronized int waiting() {
        return gates(nanos.getAsLong()).stream()
                .mapToInt(plc -> plc.view(0).waiting())
                .max()
                .orElse(0);
    }

    private List<Plc> reading(long now) {
        return known.values().stream()
                .filter(plc -> silence(plc, now) < SILENCE.toNanos())
                .toList();
    }

    synchronized Optional<String> trouble() {
        long now = nanos.getAsLong();
        List<Plc> reading = reading(now);
        if (reading.isEmpty()) {
            return Optional.of("no PLC is reading the results");
        }
        return (unclaimed == null ? gates(now).stream() : reading.stream().filter(Plc::readsBins))
                .flatMap(plc -> trouble(plc, now).stream())
                .findFirst();
    }

    private Optional<String> trouble(Plc plc, long now) {
        String name = "the PLC at " + plc.address();
        if (silence(plc, now) >= SILENCE.toNanos()) {
            return Optional.of(name + " is not reading the results");
        }
        if (plc.view(0).overrun()) {
            return Optional.of(name + " has fallen behind, and results were lost");
        }
        return plc.stuckFor(now) >= SILENCE.toNanos()
                ? Optional.of(name + " does not acknowledge the results")
                : Optional.empty();
    }

    /** Of those that have come to this instance, and have more to keep than an onlooker. */
    synchronized Map<String, Bookmark> bookmarks() {
        Map<String, Bookmark> bookmarks = new HashMap<>();
        Stream.concat(
                        heard.keySet().stream().filter(plc -> plc.isGate() || plc.hasChosenRecipe()),
                        Stream.ofNullable(unclaimed))
                .forEach(plc -> bookmarks.put(plc.address(), plc.bookmark(read)));
        return bookmarks;
    }
}
