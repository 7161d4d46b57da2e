package dev.shapeline.study.replay;

import dev.shapeline.line.registry.Registry;
import dev.shapeline.study.replay.ReplayCounts.Kind;
import dev.shapeline.support.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.record.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * A range of a file that {@link Recorder} wrote. It needs no broker and no registry. A file that is damaged or cut short
 * is an {@link IllegalStateException} that names it.
 */
public final class Recording implements Archive {
    /** The counts that only the topics could tell, and that a recording therefore keeps. */
    static final List<Kind> KEPT =
            List.of(Kind.EXPIRED, Kind.MARKERS, Kind.DUPLICATE_ANSWERS, Kind.UNDECODABLE_ANSWERS);

    private static final int PROGRESS_STEP_BYTES = 1 << 20;

    private final Path file;
    private final Range range;
    private final String topic;
    private final @Nullable String settings;
    private final Map<Integer, String> schemas = new ConcurrentHashMap<>();

    /** Refuses a file that is no recording, or one of a later version. */
    public Recording(Path file, Range range) {
        this.file = file;
        this.range = range;
        if (!Files.isRegularFile(file)) {
            throw new IllegalArgumentException(file + ": no such file");
        }
        try (DataFileReader<GenericRecord> in = open()) {
            String version = in.getMetaString(RecordingFormat.VERSION_KEY);
            String recorded = in.getMetaString(RecordingFormat.TOPIC_KEY);
            if (version != null && !version.equals(RecordingFormat.VERSION)) {
                throw new IllegalArgumentException(
                        file + ": is a recording of version " + version + ", which needs a newer shapeline");
            }
            if (version == null || recorded == null) {
                throw new IllegalArgumentException(file + ": is an Avro file, but not one that 'replay --save' wrote");
            }
            topic = recorded;
            settings = in.getMetaString(RecordingFormat.SETTINGS_KEY);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    @Override
    public String topic() {
        return topic;
    }

    @Override
    public Registry registry() {
        return new Registry() {
            @Override
            public int id(String subject, String schemaText) {
                throw new UnsupportedOperationException("a recording takes no new schemas");
            }

            @Override
            public Optional<String> schema(int id) {
                return Optional.ofNullable(schemas.get(id));
            }
        };
    }

    @Override
    public Optional<String> settings() {
        return Optional.ofNullable(settings);
    }

    @Override
    public void gallery(Consumer<ConsumerRecord<byte[], byte[]>> sink) {
        try (DataFileReader<GenericRecord> in = open()) {
            Entries entries = new Entries(in);
            for (GenericRecord entry = entries.next(); is(entry, RecordingFormat.GALLERY); entry = entries.next()) {
                sink.accept(record(entry, 0));
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    @Override
    public void contours(boolean withAnswers, Run run, Sink sink) {
        try (DataFileReader<GenericRecord> in = open()) {
            Runnable step = run.phases().begin("Recording, MB", Files.size(file) / PROGRESS_STEP_BYTES, true);
            long steps = 0;
            Entries entries = new Entries(in);
            GenericRecord entry = entries.next();
            for (; !is(entry, RecordingFormat.END); entry = entries.next()) {
                if (is(entry, RecordingFormat.CONTOUR)) {
                    deliver(entry, sink);
                }
                for (; steps < in.previousSync() / PROGRESS_STEP_BYTES; steps++) {
                    step.run();
                }
            }
            Map<?, ?> counts = (Map<?, ?>) entry.get("counts");
            for (Kind kind : range.equals(Range.ALL) ? KEPT : List.<Kind>of()) {
                run.counts().add(kind, counts.get(new Utf8(kind.name())) instanceof Long count ? count : 0);
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private void deliver(GenericRecord entry, Sink sink) {
        ConsumerRecord<byte[], byte[]> record = record(entry, (Integer) entry.get("partition"));
        if (range.holds(record.partition(), record.offset(), record.timestamp())) {
            for (Object item : (List<?>) entry.get("headers")) {
                GenericRecord header = (GenericRecord) item;
                record.headers().add(header.get("key").toString(), bytes(header, "value"));
            }
            sink.accept(record, bytes(entry, "answer"));
        }
    }

    private ConsumerRecord<byte[], byte[]> record(GenericRecord entry, int partition) {
        return new ConsumerRecord<>(
                topic,
                partition,
                (Long) entry.get("offset"),
                (Long) entry.get("timestamp"),
                TimestampType.CREATE_TIME,
                ConsumerRecord.NULL_SIZE,
                ConsumerRecord.NULL_SIZE,
                bytes(entry, "key"),
                bytes(entry, "value"),
                new ProducerRecord<>("", null).headers(), // The public way to empty headers.
                Optional.empty());
    }

    private DataFileReader<GenericRecord> open() {
        GenericData plain = new GenericData().setFastReaderEnabled(false);
        try {
            return new DataFileReader<>(file.toFile(), new GenericDatumReader<>(null, RecordingFormat.ENTRY, plain));
        } catch (IOException | RuntimeException e) {
            throw new IllegalArgumentException(file + ": cannot be read as a recording: " + e.getMessage(), e);
        }
    }

    /** One pass through the file. */
    private final class Entries {
        private final DataFileReader<GenericRecord> in;
        private long read;

        Entries(DataFileReader<GenericRecord> in) {
            this.in = in;
        }

        /** The next entry that is not a schema. There always is one, up to the End. */
        GenericRecord next() {
            GenericRecord entry = any();
            for (; is(entry, RecordingFormat.SCHEMA); entry = any()) {
                schemas.put((Integer) entry.get("id"), entry.get("text").toString());
            }
            return entry;
        }

        private GenericRecord any() {
            long block = in.previousSync();
            GenericRecord entry;
            try {
                entry = in.next();
            } catch (RuntimeException | OutOfMemoryError e) {
                // Avro allocates a block by its stated length, which damage may have made huge.
                throw new IllegalStateException(file + ": is cut short or damaged after byte " + block, e);
            }
            if (entry.get(RecordingFormat.SEQUENCE) instanceof Long sequence && sequence != read) {
                throw new IllegalStateException(file + ": has a block missing or out of place after byte " + block);
            }
            read++;
            return entry;
        }
    }

    private static boolean is(GenericRecord entry, Schema type) {
        return entry.getSchema().getName().equals(type.getName());
    }

    private static byte @Nullable [] bytes(GenericRecord entry, String field) {
        return entry.get(field) instanceof ByteBuffer bytes ? Bytes.of(bytes) : null;
    }

    private IllegalStateException unreadable(IOException cause) {
        return new IllegalStateException(file + ": cannot be read: " + cause.getMessage(), cause);
    }
}
