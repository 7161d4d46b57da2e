package dev.shapeline.line.plant.plc;

import dev.shapeline.line.event.Decision;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One address that reads results: its queue and its last writes, which outlive a connection. Safe on any thread. */
public final class Plc {
    private final String address;
    private final ResultQueue queue;
    private final Map<Write, Integer> written = new HashMap<>();

    /** Results before these offsets are not for it. */
    private final Map<TopicPartition, Long> from;

    private boolean gate;
    private boolean readsBins;
    private boolean overrun;
    private int recipe;
    private boolean choosesRecipes;
    private boolean overruled;
    private long oldestSince;
    private @Nullable Decision shown;

    /** What a PLC can write. 0 does nothing in any of them. */
    public enum Write {
        ACKNOWLEDGE,
        CLEAR_OVERRUN,
        RECIPE
    }

    /**
     * The queue at one moment.
     *
     * @param sequence 0, and {@code result} null, when none waits
     */
    public record View(int waiting, int sequence, @Nullable Decision result, boolean overrun) {}

    Plc(String address, int capacity, Bookmark bookmark) {
        this.address = address;
        // From a fixed start, a PLC that repeats its last acknowledgement would swallow a result after each restart.
        queue = new ResultQueue(capacity, ThreadLocalRandom.current().nextInt(ResultQueue.LAST_SEQUENCE));
        from = new HashMap<>(bookmark.offsets());
        gate = bookmark.notes().gate();
        overrun = bookmark.notes().overrun();
        recipe = bookmark.notes().recipe();
        choosesRecipes = recipe != 0;
        written.put(Write.RECIPE, recipe);
    }

    public String address() {
        return address;
    }

    /** At a time in milliseconds since 1970. */
    public synchronized View view(long now) {
        Result oldest = queue.oldest();
        return new View(queue.all().size(), queue.sequence(), oldest == null ? null : oldest.at(now), overrun);
    }

    public synchronized int lastWritten(Write what) {
        return written.getOrDefault(what, 0);
    }

    synchronized void wrote(Write what, int value) {
        written.put(what, value);
    }

    /** Says how many results were dropped for it. */
    synchronized int add(Result result, long nanos) {
        if (result.offset() < from.getOrDefault(result.partition(), 0L)) {
            return 0;
        }
        oldestSince = queue.oldest() == null ? nanos : oldestSince;
        int dropped = queue.add(result);
        overrun |= dropped > 0;
        return dropped;
    }

    /** Begins where another stands, with the same results waiting. */
    void follow(Plc other, long nanos) {
        List<Result> waiting;
        boolean lost;
        Map<TopicPartition, Long> start;
        synchronized (other) {
            waiting = List.copyOf(other.queue.all());
            lost = other.overrun;
            start = Map.copyOf(other.from);
        }
        synchronized (this) {
            from.putAll(start);
            waiting.forEach(queue::add);
            overrun = lost;
            oldestSince = nanos;
        }
    }

    /** Notes what it has read of the result with this number. */
    synchronized void saw(int sequence, Decision decision) {
        readsBins = true;
        shown = sequence == queue.sequence() ? decision : shown;
    }

    /** Gives the result as it last read it, if this removes one that it has read. */
    synchronized Optional<Decision> acknowledge(int sequence, long nanos) {
        if (!queue.acknowledge(sequence)) {
            return Optional.empty();
        }
        Optional<Decision> taken = Optional.ofNullable(shown);
        gate = true;
        oldestSince = nanos;
        shown = null;
        return taken;
    }

    synchronized void clearOverrun() {
        overrun = false;
    }

    /** Whether it has ever acknowledged a result, which someone who only looks never does. */
    synchronized boolean isGate() {
        return gate;
    }

    /** False for one that has read only the line's state, as a control room's screen does. */
    synchronized boolean readsBins() {
        return readsBins;
    }

    /** For how many nanoseconds the same result has been on show. */
    synchronized long stuckFor(long nanos) {
        return queue.oldest() == null ? 0 : nanos - oldestSince;
    }

    /** The recipe that it has asked for and got, and may repeat to no effect. */
    synchronized int recipe() {
        return recipe;
    }

    synchronized void recipe(int number) {
        recipe = number;
        choosesRecipes |= number != 0;
        overruled = false;
    }

    /** Notes that the line has left its recipe, and says whether that is news. */
    synchronized boolean overrule() {
        boolean news = !overruled;
        overruled = true;
        return news;
    }

    synchronized boolean hasChosenRecipe() {
        return choosesRecipes;
    }

    /**
     * Says where its results begin in a partition. Of those before {@code earliest} it has lost all, and an offset past
     * the end is of another log.
     */
    synchronized long resume(TopicPartition partition, long earliest, long end) {
        long offset = from.getOrDefault(partition, end);
        overrun |= offset < earliest;
        long start = Math.max(earliest, Math.min(offset, end));
        from.put(partition, start);
        return start;
    }

    /** Forgets an offset in a log that has been replaced by a shorter one. */
    synchronized void noLaterThan(TopicPartition partition, long end) {
        from.computeIfPresent(partition, (any, offset) -> Math.min(offset, end));
    }

    /** {@code read} has the offsets after the last results that were offered to it. */
    synchronized Bookmark bookmark(Map<TopicPartition, Long> read) {
        Map<TopicPartition, Long> offsets = new HashMap<>(read);
        offsets.replaceAll((partition, next) -> Math.max(next, from.getOrDefault(partition, 0L)));
        queue.all().forEach(result -> offsets.merge(result.partition(), result.offset(), Math::min));
        return new Bookmark(offsets, new Bookmark.Notes(gate, overrun, recipe));
    }
}
