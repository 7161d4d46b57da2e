package dev.shapeline.line.plant.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.line.client.LineClient;
import dev.shapeline.line.client.Outcome;
import dev.shapeline.line.client.Outcomes;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.event.Given;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Feed;
import dev.shapeline.line.kafka.Publisher;
import dev.shapeline.line.kafka.TopicReader;
import dev.shapeline.line.kafka.TopicSetup;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Writes what each part was really given to a topic, and counts what it reads back from there. Every instance does, with
 * no leader: the first record of a part holds, and an instance that has read one writes none. Safe on any thread.
 */
public final class GateLog implements GateView, AutoCloseable {
    private static final String WRITER = "shapeline-writer";

    /** Records are written in batches, since nobody waits for one. */
    private static final Duration BETWEEN_WRITES = Duration.ofMillis(200);

    private static final Duration RETRY = Duration.ofSeconds(2);

    private final byte[] instance = UUID.randomUUID().toString().getBytes(UTF_8);
    private final Handovers handovers = new Handovers();
    private final GateTally tally;
    private final Supplier<Optional<Pipeline>> pipeline;
    private volatile @Nullable Feed feed;
    private volatile @Nullable String fault;
    private volatile boolean closed;

    /** {@code pipeline} gives the gallery that is in force. */
    public GateLog(MeterRegistry meters, Supplier<Optional<Pipeline>> pipeline) {
        this.pipeline = pipeline;
        tally = new GateTally(meters);
        Gauge.builder("shapeline.gate.up", () -> trouble().isEmpty() ? 1 : 0)
                .description("0 while good parts get bin 0 as a rule, or what parts are given is not recorded")
                .register(meters);
    }

    /** Starts. A topic that cannot be made or written is a trouble, and is tried again. */
    public void open(LineClient line) {
        line.outcomes().listen(new Outcomes.Listener() {
            @Override
            public void add(Outcome outcome) {
                Given part = given(outcome.decision(System.currentTimeMillis()), null);
                if (tally.recent(part.key()).isEmpty()) {
                    handovers.decided(part);
                }
            }

            @Override
            public void tick() {}
        });
        Thread thread = new Thread(() -> connect(line.cluster()), "given-start");
        thread.setDaemon(true);
        thread.start();
    }

    private void connect(Cluster cluster) {
        Topic<String, Given> topic = cluster.topics().given();
        while (!closed && feed == null) {
            try {
                new TopicSetup(cluster).given();
                adopt(new Feed("given", cluster, List.of(topic.name()), null, () -> new Writing(cluster, topic)));
                fault = null;
            } catch (RuntimeException e) {
                fault = String.valueOf(e.getMessage());
                LockSupport.parkNanos(RETRY.toNanos());
            }
        }
    }

    private synchronized void adopt(Feed started) {
        feed = started;
        if (closed) {
            started.close();
        }
    }

    void use(String link) {
        handovers.use(link);
    }

    void shown(String link, Decision decision) {
        handovers.shown(given(decision, link));
    }

    void announced(String link, Decision decision) {
        handovers.announced(given(decision, link));
    }

    void taken(String link, Decision decision) {
        handovers.taken(given(decision, link));
    }

    Runnable asking() {
        return handovers.asking(System.currentTimeMillis());
    }

    private Given given(Decision decision, @Nullable String link) {
        Recipes recipes = pipeline.get().map(now -> now.gallery().recipes()).orElse(Recipes.NONE);
        return Given.of(decision, link, recipes, System.currentTimeMillis());
    }

    @Override
    public Optional<Given.Result> recent(Given.Key part) {
        return tally.recent(part);
    }

    @Override
    public Totals.Gate totals() {
        return tally.totals();
    }

    /** Why good parts get no bin, or why that cannot be known. */
    public Optional<String> trouble() {
        boolean lacksRecipe = handovers.gate().isPresent()
                && pipeline.get()
                        .map(Pipeline::gallery)
                        .filter(gallery -> !gallery.entries().isEmpty()
                                && gallery.recipes().inUse().isEmpty())
                        .isPresent();
        if (lacksRecipe) {
            return Optional.of("no recipe is in use, so every part gets bin 0: see 'recipe set' and 'recipe use'");
        }
        return tally.trouble()
                .or(() -> Optional.ofNullable(fault)
                        .or(() -> Optional.ofNullable(feed).flatMap(Feed::fault))
                        .map(why -> "what parts are given is not recorded: " + why));
    }

    /** Records every part that is still open. Close the links first. */
    @Override
    public synchronized void close() {
        closed = true;
        Optional.ofNullable(feed).ifPresent(Feed::close);
    }

    private final class Writing implements Feed.Reader {
        private final Topic<String, Given> topic;
        private final Publisher publisher;
        private long lastWrite = System.nanoTime();

        /** Reads the topic's end first: a result that has waited through a restart may have its record already. */
        Writing(Cluster cluster, Topic<String, Given> topic) {
            new TopicSetup(cluster).given();
            this.topic = topic.register();
            try (TopicReader reader = new TopicReader(cluster, topic)) {
                reader.readBack(GateTally.REMEMBERED, 1, this::add, () -> true);
            }
            publisher = new Publisher(cluster);
        }

        @Override
        public void add(ConsumerRecord<byte[], byte[]> record) {
            topic.decode(record.value()).ifPresent(part -> {
                Header writer = record.headers().lastHeader(WRITER);
                tally.add(part, writer != null && Arrays.equals(writer.value(), instance));
                handovers.recorded(part.key());
            });
        }

        @Override
        public boolean flush() {
            if (!closed && System.nanoTime() - lastWrite < BETWEEN_WRITES.toNanos()) {
                return true;
            }
            lastWrite = System.nanoTime();
            List<Given> settled = handovers.settle(System.currentTimeMillis(), closed);
            try {
                settled.forEach(this::write);
                publisher.flush();
            } catch (RuntimeException e) {
                handovers.unsettle(settled);
                throw e;
            }
            return true;
        }

        private void write(Given part) {
            if (tally.recent(part.key()).isPresent()) {
                handovers.recorded(part.key());
                return;
            }
            ProducerRecord<byte[], byte[]> record = topic.record(part.key().place(), part);
            record.headers().add(WRITER, instance);
            publisher.publish(record, "cannot write to " + topic);
        }

        @Override
        public void close() {
            publisher.close();
        }
    }
}
