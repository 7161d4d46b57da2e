package dev.shapeline.study.replay;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.shapeline.support.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Recorded answers by the place of their contour, in a temporary file: a slot for each offset of the range, and then the
 * answers as they came. The heap holds none of them, so they may come in any order and however late. Use it from one
 * thread.
 */
final class AnswerFile implements AutoCloseable {
    /** Stands for a contour's time that its answer does not tell. */
    static final long ANY_TIME = Long.MAX_VALUE;

    /** Where in a slot the time is. */
    private static final int TIME = Long.BYTES + Integer.BYTES;

    /** An answer's position and length, and the time of its contour. A slot that was never written reads as zeros. */
    private static final int SLOT = TIME + Long.BYTES;

    private record Slots(long from, long to, long position) {}

    private final Map<Integer, Slots> partitions = new HashMap<>();
    private final FileChannel file;
    private long end;
    private long size;

    /** Makes room for the offsets from {@code from} up to {@code to}. */
    AnswerFile(Map<TopicPartition, Long> from, Map<TopicPartition, Long> to) {
        from.forEach((partition, first) -> {
            Slots slots = new Slots(first, requireNonNull(to.get(partition)), end);
            partitions.put(partition.partition(), slots);
            end += SLOT * (slots.to() - slots.from());
        });
        try {
            file = FileChannel.open(Files.createTempFile("shapeline-replay", null), READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Whether there is a slot for this place. Any thread may ask. */
    boolean covers(int partition, long offset) {
        Slots slots = partitions.get(partition);
        return slots != null && offset >= slots.from() && offset < slots.to();
    }

    /**
     * Keeps an answer, or returns false because its contour has one. A log that has lost its last records gives their offsets to
     * later contours, so the latest {@code time} holds a place.
     */
    boolean put(int partition, long offset, long time, byte[] answer) {
        long slot = slot(partition, offset);
        ByteBuffer held = read(slot, SLOT);
        boolean free = held.getInt(Long.BYTES) == 0;
        if (!free && time <= held.getLong(TIME)) {
            return time < held.getLong(TIME);
        }
        write(
                slot,
                ByteBuffer.allocate(SLOT)
                        .putLong(end)
                        .putInt(answer.length)
                        .putLong(time)
                        .flip());
        write(end, ByteBuffer.wrap(answer));
        end += answer.length;
        size += free ? 1 : 0;
        return true;
    }

    /** The answer to the contour that has this place and time. */
    byte @Nullable [] get(int partition, long offset, long time) {
        ByteBuffer slot = read(slot(partition, offset), SLOT);
        int length = slot.getInt(Long.BYTES);
        return length == 0 || slot.getLong(TIME) < time ? null : Bytes.of(read(slot.getLong(0), length));
    }

    long size() {
        return size;
    }

    private long slot(int partition, long offset) {
        Slots slots = requireNonNull(partitions.get(partition));
        return slots.position() + SLOT * (offset - slots.from());
    }

    private ByteBuffer read(long position, int length) {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        try {
            IOUtils.read(file.position(position), bytes);
        } catch (IOException e) {
            throw failure(e);
        }
        return bytes.clear();
    }

    private void write(long position, ByteBuffer bytes) {
        try {
            while (bytes.hasRemaining()) {
                file.write(bytes, position + bytes.position());
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private static UncheckedIOException failure(IOException cause) {
        return new UncheckedIOException(
                "cannot keep the recorded answers in " + System.getProperty("java.io.tmpdir") + ": " + cause, cause);
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(file);
    }
}
