package dev.shapeline.core.part.gather;

import dev.shapeline.core.part.Joined;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/** Keeps a {@link Gathering} for each key, and ends its waits by a clock that the caller reads. Use it from one thread. */
public final class Gatherings {
    /** A wait that is held open is looked at again after this long. */
    private static final long AGAIN_MS = 20;

    private final Listener listener;
    private final Map<String, Open> open = new HashMap<>();
    private final TreeSet<Open> byDue =
            new TreeSet<>(Comparator.comparingLong(Open::due).thenComparing(Open::key));

    /** Hears of each decision, and after those of a step, of the state that it has left. */
    public interface Listener {
        void decided(Joined part, Gathering by);

        /** {@code seen} says whether the step took a sighting, and did nothing else. */
        default void changed(String key, Gathering gathering, boolean seen) {}

        default void forgotten(String key) {}

        /** A step has failed, and its open parts get bin 0 unless this throws. */
        default void failed(Gathering gathering, RuntimeException fault) {
            throw fault;
        }
    }

    /** {@code due} is when its wait ends or, if nothing waits, when it is forgotten. */
    private record Open(String key, Gathering gathering, long due) {}

    public Gatherings(Listener listener) {
        this.listener = listener;
    }

    /** Takes a gathering over, and begins its wait at this time. */
    public void resume(String key, Gathering gathering, long time) {
        put(new Open(key, gathering, time + (gathering.isWaiting() ? gathering.waitMs() : gathering.memoryMs())));
    }

    public void see(Sighting sighting, long now) {
        Open before = open.get(sighting.key());
        Gathering gathering = before == null ? new Gathering() : before.gathering();
        Optional<Sighting.Place> waited = gathering.waitingSince();
        if (step(sighting.key(), gathering, one -> one.see(sighting), true)
                && (waited.isEmpty() || !waited.equals(gathering.waitingSince()))) {
            resume(sighting.key(), gathering, now);
        }
    }

    /**
     * Ends the waits that are over.
     *
     * @param mayStillCome whether a contour with a time up to the one given may yet be seen
     */
    public void advance(long now, LongPredicate mayStillCome) {
        while (!byDue.isEmpty() && byDue.first().due() <= now) {
            Open due = byDue.first();
            Sighting.Place since = due.gathering().waitingSince().orElse(null);
            if (since == null) {
                forget(due.key());
            } else if (mayStillCome.test(since.time() + due.gathering().waitMs())) {
                put(new Open(due.key(), due.gathering(), now + AGAIN_MS));
            } else if (step(due.key(), due.gathering(), Gathering::timeOut, false)) {
                resume(due.key(), due.gathering(), now);
            }
        }
    }

    /** Ends every wait, as if no more came in time. */
    public void timeOut() {
        List.copyOf(byDue).stream()
                .filter(one -> one.gathering().isWaiting())
                .forEach(one -> step(one.key(), one.gathering(), Gathering::timeOut, false));
    }

    /** The input has ended: decides all that is open, and so even a part that has only begun to come into view. */
    public void end() {
        List.copyOf(byDue).forEach(one -> step(one.key(), one.gathering(), Gathering::end, false));
    }

    /** The offsets of the contours that a later decision may show. */
    Stream<Long> held() {
        return open.values().stream().flatMap(one -> one.gathering().held());
    }

    /** Returns false if the gathering is forgotten. */
    private boolean step(String key, Gathering gathering, Function<Gathering, List<Joined>> work, boolean seen) {
        List<Joined> decided;
        try {
            decided = work.apply(gathering);
        } catch (RuntimeException fault) {
            listener.failed(gathering, fault);
            return giveUp(key, gathering);
        }
        tell(key, gathering, decided, seen);
        return true;
    }

    private boolean giveUp(String key, Gathering gathering) {
        List<Joined> refused;
        try {
            refused = gathering.giveUp();
        } catch (RuntimeException fault) {
            listener.failed(gathering, fault);
            forget(key);
            return false;
        }
        tell(key, gathering, refused, false);
        return true;
    }

    private void tell(String key, Gathering gathering, List<Joined> decided, boolean seen) {
        decided.forEach(part -> listener.decided(part, gathering));
        listener.changed(key, gathering, seen);
    }

    private void put(Open next) {
        Optional.ofNullable(open.put(next.key(), next)).ifPresent(byDue::remove);
        byDue.add(next);
    }

    private void forget(String key) {
        Optional.ofNullable(open.remove(key)).ifPresent(byDue::remove);
        listener.forgotten(key);
    }
}
