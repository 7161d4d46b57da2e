package dev.shapeline.line.watch;

import dev.shapeline.line.watch.store.AnsweredPart;
import dev.shapeline.line.watch.store.StoredFormat;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.streams.processor.api.ContextualProcessor;
import org.apache.kafka.streams.processor.api.Record;
import org.apache.kafka.streams.state.KeyValueIterator;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * Passes on the first answer to each contour. Answers to one partition of contours may come on several partitions, and so in
 * any order: each offset has a bit of its own.
 */
final class FirstAnswers extends ContextualProcessor<String, byte[], String, byte[]> {
    static final String SEEN = "seen";

    private static final int OFFSETS_PER_BLOCK = 4_096;

    /** A million offsets of each partition, in 128 KB. */
    private static final int BLOCKS = 256;

    private static final String TOPIC = "topic";

    private final String contourTopicId;

    /** Offsets mean other contours in a topic that has another id. */
    FirstAnswers(String contourTopicId) {
        this.contourTopicId = contourTopicId;
    }

    @Override
    public void process(Record<String, byte[]> record) {
        KeyValueStore<String, byte[]> seen = context().getStateStore(SEEN);
        forgetOtherTopic(seen);
        AnsweredPart part = StoredFormat.read(record.value(), AnsweredPart.class);
        long number = Math.floorDiv(part.offset(), OFFSETS_PER_BLOCK);
        String key = part.partition() + "/" + Math.floorMod(number, BLOCKS);
        byte[] stored = seen.get(key);
        Block block = stored == null ? null : StoredFormat.read(stored, Block.class);
        if (block == null || block.number < number) {
            block = new Block();
            block.number = number;
        }
        // An answer from before the blocks that are kept cannot be told from a first one.
        if (block.number == number) {
            int bit = Math.floorMod(part.offset(), OFFSETS_PER_BLOCK);
            if ((block.bits[bit / 8] & (1 << (bit % 8))) != 0) {
                return;
            }
            block.bits[bit / 8] = (byte) (block.bits[bit / 8] | (1 << (bit % 8)));
            seen.put(key, StoredFormat.write(block));
        }
        context().forward(record);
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

    /** The answered ones of a run of offsets. Stored. */
    private static final class Block {
        long number;
        final byte[] bits = new byte[OFFSETS_PER_BLOCK / 8];
    }
}
