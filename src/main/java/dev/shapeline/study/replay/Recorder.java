package dev.shapeline.study.replay;

import dev.shapeline.line.event.EventReader;
import dev.shapeline.study.replay.ReplayCounts.Kind;
import dev.shapeline.support.WholeFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Writes an archive as a {@link Recording}. Values are kept byte for byte, with the schemas that they name. */
public final class Recorder {
    private static final int BLOCK_BYTES = 1 << 20;

    private final Archive archive;
    private final DataFileWriter<GenericRecord> out;
    private final Set<Integer> schemas = new HashSet<>();
    private long written;

    private Recorder(Archive archive, DataFileWriter<GenericRecord> out) {
        this.archive = archive;
        this.out = out;
    }

    /** The file appears, or replaces an older one, only once it is whole. */
    public static void save(Archive archive, Path file, Run run) {
        WholeFile.write(file, partial -> {
            try (DataFileWriter<GenericRecord> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
                out.setCodec(CodecFactory.zstandardCodec(1, true))
                        .setSyncInterval(BLOCK_BYTES)
                        .setMeta(RecordingFormat.VERSION_KEY, RecordingFormat.VERSION)
                        .setMeta(RecordingFormat.TOPIC_KEY, archive.topic());
                archive.settings().ifPresent(text -> out.setMeta(RecordingFormat.SETTINGS_KEY, text));
                out.create(RecordingFormat.ENTRY, partial.toFile());
                new Recorder(archive, out).copy(run);

            } catch (WriteFailure e) {
                throw e.getCause();
            }
        });
    }

    private void copy(Run run) {
        archive.gallery(record -> append(entry(
                RecordingFormat.GALLERY,
                record.offset(),
                record.timestamp(),
                wrap(record.key()),
                event(record.value()))));
        archive.contours(true, run, (record, answer) -> {
            append(contour(record, answer));
            run.counts().add(Kind.CONTOURS, 1);
            run.counts().add(Kind.UNANSWERED, answer == null ? 1 : 0);
        });
        Map<String, Long> counts = new TreeMap<>();
        Recording.KEPT.forEach(kind -> counts.put(kind.name(), run.counts().get(kind)));
        append(entry(RecordingFormat.END, counts));
    }

    private GenericRecord contour(ConsumerRecord<byte[], byte[]> record, byte @Nullable [] answer) {
        return entry(
                RecordingFormat.CONTOUR,
                record.partition(),
                record.offset(),
                record.timestamp(),
                wrap(record.key()),
                event(record.value()),
                Stream.of(record.headers().toArray())
                        .map(header -> entry(RecordingFormat.HEADER, header.key(), wrap(header.value())))
                        .toList(),
                event(answer));
    }

    /** Wraps a value, after writing the schema that it names if that is new to the file. */
    private @Nullable ByteBuffer event(byte @Nullable [] value) {
        int id = EventReader.schemaId(value);
        if (id > 0 && !schemas.contains(id)) {
            archive.registry().schema(id).ifPresent(text -> {
                schemas.add(id);
                append(entry(RecordingFormat.SCHEMA, id, text));
            });
        }
        return wrap(value);
    }

    private static @Nullable ByteBuffer wrap(byte @Nullable [] bytes) {
        return bytes == null ? null : ByteBuffer.wrap(bytes);
    }

    private static GenericRecord entry(Schema type, @Nullable Object... fields) {
        GenericRecord entry = new GenericData.Record(type);
        for (int i = 0; i < fields.length; i++) {
            entry.put(i, fields[i]);
        }
        return entry;
    }

    private void append(GenericRecord entry) {
        try {
            entry.put(RecordingFormat.SEQUENCE, written++);
            out.append(entry);
        } catch (IOException e) {
            throw new WriteFailure(e);
        }
    }

    /** Tells a fault of the file from one of the archive. */
    private static final class WriteFailure extends UncheckedIOException {
        private static final long serialVersionUID = 1;

        WriteFailure(IOException cause) {
            super(cause);
        }
    }
}
