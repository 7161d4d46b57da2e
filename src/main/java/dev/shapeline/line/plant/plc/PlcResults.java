package dev.shapeline.line.plant.plc;

import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.line.client.Freshness;
import dev.shapeline.line.client.Outcome;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Feed;
import dev.shapeline.line.plant.link.LinkMeters;
import dev.shapeline.line.service.Service;
import io.micrometer.core.instrument.Counter;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** What the PLCs of one link see of the line, and what their writes do, whatever the protocol. No request blocks. */
public final class PlcResults implements AutoCloseable {
    private static final Duration BEAT = Duration.ofMillis(100);

    private final Options options;
    private final Service service;
    private final LinkMeters meters;
    private final LineRecipes recipes;
    private final Changeover changeover;
    private final Bookmarks bookmarks;
    private final Plcs plcs;
    private final Counter dropped;
    private final AtomicInteger heartbeat = new AtomicInteger();
    private volatile @Nullable Subscribers subscribers;

    /** Null only while its thread, which asks for it, is being started. */
    private volatile @Nullable Feed feed;

    /**
     * What differs from link to link.
     *
     * @param link its name in metrics and consumer groups
     * @param protocol its name in prose
     */
    public record Options(String link, String protocol, int capacity, boolean mayChangeOver) {}

    /** Those who are sent results as they come, where a protocol can do that. */
    public interface Subscribers {
        /** Whether one is connected. */
        boolean any();

        /** Is given every result once, and must not block. */
        void tell(Decision now, Decision whenLate);
    }

    /** The line at one moment. */
    public record Line(int heartbeat, boolean ready, Recipes recipes, Changeover.State changeover) {
        /** The number of the recipe in use, or 0. */
        public int recipe() {
            return recipes.number(recipes.nameFor(null));
        }
    }

    /** Starts with the results that were waiting when the link last ran. */
    public PlcResults(Options options, Cluster cluster, Service service, LinkMeters meters) {
        this.options = options;
        this.service = service;
        this.meters = meters;
        recipes = new LineRecipes(cluster, service, options.protocol());
        changeover = new Changeover(recipes::now, recipes::use);
        bookmarks = new Bookmarks(cluster, options.link());
        plcs = new Plcs(options.capacity(), bookmarks.load(), System::nanoTime);
        dropped = meters.counter("dropped", "Results that a PLC's full queue has lost");
        meters.gauge("waiting", "Results that the slowest PLC has not acknowledged", plcs::waiting);
        feed = Feed.from(
                options.link(),
                cluster,
                cluster.topics().outcomes(),
                plcs::start,
                () -> new Reading(Freshness.fromNow(cluster)));
    }

    /** Notes a request from an address. Empty when there is no room for another. */
    public Optional<Plc> from(String address) {
        return plcs.at(address);
    }

    /** The same with no request, for an address that has made one. */
    public Optional<Plc> known(String address) {
        return plcs.known(address);
    }

    public void subscribe(Subscribers others) {
        subscribers = others;
    }

    public Line line() {
        return new Line(heartbeat.get(), isSorting(), recipes.now(), changeover.state());
    }

    /** Whether a part that came now would get its result here. */
    private boolean isSorting() {
        return service.notReady().isEmpty() && fault().isEmpty();
    }

    private Optional<String> fault() {
        Feed started = feed;
        return started == null ? Optional.of("starting") : started.fault();
    }

    /** Notes that a PLC has been told the bin of the result with this sequence number. */
    public void shown(Plc plc, int sequence, Decision decision) {
        plc.saw(sequence, decision);
        if (plc.isGate() || !plcs.haveGate()) {
            meters.shown(decision);
        }
    }

    /** Says why a write is refused, if it is. A PLC may repeat each of them every cycle. */
    public Optional<Changeover.Refusal> write(Plc plc, Plc.Write what, int value) {
        plc.wrote(what, value);
        switch (what) {
            case ACKNOWLEDGE -> {
                plc.acknowledge(value, System.nanoTime()).ifPresent(meters::sent);
                plcs.acknowledged(plc);
            }
            case CLEAR_OVERRUN -> {
                if (value != 0) {
                    plc.clearOverrun();
                }
            }
            case RECIPE -> {
                return options.mayChangeOver() || value == 0
                        ? changeover.request(plc, value)
                        : Optional.of(Changeover.Refusal.NOT_ALLOWED);
            }
        }
        return Optional.empty();
    }

    public Optional<String> trouble() {
        return fault().or(() -> isForSubscribers() ? Optional.empty() : plcs.trouble());
    }

    /** Where no PLC takes results from a queue, those who subscribe to them are the gate. */
    private boolean isForSubscribers() {
        return !plcs.haveGate()
                && Optional.ofNullable(subscribers).filter(Subscribers::any).isPresent();
    }

    @Override
    public void close() {
        Optional.ofNullable(feed).ifPresent(Feed::close);
        bookmarks.finish(plcs.bookmarks());
    }

    private final class Reading implements Feed.Reader {
        private final Freshness freshness;
        private long lastBeat = System.nanoTime();

        Reading(Freshness freshness) {
            this.freshness = freshness;
        }

        @Override
        public void add(ConsumerRecord<byte[], byte[]> record) {
            long now = System.currentTimeMillis();
            TopicPartition partition = new TopicPartition(record.topic(), record.partition());
            Optional<Outcome> outcome = freshness.admit(record, now);
            if (outcome.isEmpty()) {
                plcs.skip(partition, record.offset());
                return;
            }
            Result result = Result.of(outcome.get(), partition, record.offset(), now);
            int lost = plcs.add(result);
            if (!plcs.isFromBefore(result)) {
                Optional.ofNullable(subscribers).ifPresent(all -> all.tell(result.onArrival(), result.whenLate()));
                if (isForSubscribers()) {
                    meters.announced(result.onArrival());
                } else {
                    dropped.increment(lost);
                }
            }
        }

        /** The heartbeat is counted by the thread that brings the results, so that it stops with it. */
        @Override
        public boolean flush() {
            if (System.nanoTime() - lastBeat >= BEAT.toNanos() && isSorting()) {
                lastBeat = System.nanoTime();
                heartbeat.incrementAndGet();
            }
            bookmarks.offer(plcs::bookmarks);
            return true;
        }
    }
}
