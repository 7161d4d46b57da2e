package dev.shapeline.line.watch;

import dev.shapeline.line.event.Answered;
import dev.shapeline.line.event.StoredFormat;
import dev.shapeline.line.watch.store.AnsweredPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/** Passes on the first answer to each contour, and any that is too old to be told from a first one. */
final class FirstAnswers extends ContextualProcessor<String, byte[], String, byte[]> {
    static final String SEEN = "seen";

    private static final String TOPIC = "topic";

    private final String contourTopicId;
    private boolean topicKnown;

    /** Offsets mean other contours in a topic that has another id. */
    FirstAnswers(String contourTopicId) {
        this.contourTopicId = contourTopicId;
    }

    /** An answer comes under the timestamp of its contour. One that a release before left in the topic has an empty key. */
    static String key(long contourTimestamp) {
        return Long.toString(contourTimestamp);
    }

    @Override
    public void process(Record<String, byte[]> record) {
        KeyValueStore<String, byte[]> seen = context().getStateStore(SEEN);
        if (!topicKnown) {
            forgetOtherTopic(seen);
            topicKnown = true;
        }
        AnsweredPart part = StoredFormat.read(record.value(), AnsweredPart.class);
        Answered answered = Answered.recent(
                key -> Optional.ofNullable(seen.get(key))
                        .map(stored -> StoredFormat.read(stored, Answered.Block.class))
                        .orElse(null),
                (key, block) -> seen.put(key, StoredFormat.write(block)));
        long sent = record.key().isEmpty() ? 0 : Long.parseLong(record.key());
        if (answered.note(part.partition(), part.offset(), sent) != Answered.Turn.REPEAT) {
            context().forward(record.withKey(""));
        }
    }

    private void forgetOtherTopic(KeyValueStore<String, byte[]> seen) {
        byte[] stored = seen.get(TOPIC);
        if (stored == null || !StoredFormat.read(stored, String.class).equals(contourTopicId)) {
            List<String> keys = new ArrayList<>();
            try (KeyValueIterator<String, byte[]> all = seen.all()) {
                all.forEachRemaining(one -> keys.add(one.key));
            }
            keys.forEach(key -> seen.put(key, null));
            seen.put(TOPIC, StoredFormat.write(contourTopicId));
        }
    }
}
