package dev.shapeline.line.plant.gate;

import dev.shapeline.line.client.SendMark;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.Feed;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Every outcome of the whole line from now on, for those in this process who never have to wait: a queue, a reply. */
public final class LiveOutcomes implements Feed.Reader {
    private final Freshness freshness;
    private final Replies replies;
    private final Consumer<Outcome> sink;
    private final Runnable tick;

    private LiveOutcomes(Freshness freshness, Replies replies, Consumer<Outcome> sink, Runnable tick) {
        this.freshness = freshness;
        this.replies = replies;
        this.sink = sink;
        this.tick = tick;
    }

    /** {@code tick} runs again and again for as long as outcomes are being read. */
    public static Feed feed(Cluster cluster, Replies replies, Consumer<Outcome> sink, Runnable tick) {
        return new Feed(
                "outcomes",
                cluster,
                Freshness.outputs(cluster.topics()),
                null,
                () -> new LiveOutcomes(Freshness.fromNow(cluster), replies, sink, tick));
    }

    @Override
    public void add(ConsumerRecord<byte[], byte[]> record) {
        freshness.admit(record, System.currentTimeMillis()).ifPresent(outcome -> {
            sink.accept(outcome);
            SendMark.of(record).ifPresent(mark -> replies.accept(mark, outcome));
        });
    }

    @Override
    public boolean flush() {
        tick.run();
        return true;
    }
}
