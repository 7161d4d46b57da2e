package dev.shapeline.line.event;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryFold;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.line.registry.Registry;
import dev.shapeline.support.Bytes;
import dev.shapeline.support.WholeFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.avro.InvalidAvroMagicException;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileStream;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * All that decides a line's bins, in one file. It is an Avro container of the gallery events that build the gallery from nothing,
 * so it holds whatever the log can, and is read by the log's own rules.
 *
 * @param settings the text of the matching settings, which are the service's and not the log's
 */
public record Backup(GalleryState gallery, String settings) {
    /** It rises only with a change that an older reader would get wrong. A newer action or field is noticed without that. */
    private static final String VERSION = "1";

    // Keys of the container's metadata.
    private static final String VERSION_KEY = "shapeline.backup.version";
    private static final String EVENTS_KEY = "shapeline.events";
    private static final String REVISION_KEY = "shapeline.revision";
    private static final String SETTINGS_KEY = "shapeline.settings";

    /** What the file's one schema is called while its events are read. */
    private static final int SCHEMA_ID = 1;

    private static final String NO_BACKUP = "it is not a file that 'shapeline backup' wrote";

    public void write(Path file) {
        List<GalleryEvent.Step> steps = GalleryState.EMPTY.stepsTo(gallery);
        EventWriter<GalleryEvent> events = new EventWriter<>(Codecs.GALLERY, SCHEMA_ID);
        WholeFile.write(file, draft -> {
            try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
                out.setCodec(CodecFactory.zstandardCodec(1, true))
                        .setMeta(VERSION_KEY, VERSION)
                        .setMeta(EVENTS_KEY, steps.size())
                        .setMeta(REVISION_KEY, gallery.revision())
                        .setMeta(SETTINGS_KEY, settings)
                        .create(Codecs.GALLERY.schema(), draft.toFile());
                for (GalleryEvent.Step step : steps) {
                    byte[] value = events.write(new GalleryEvent(step, null, null));
                    out.appendEncoded(ByteBuffer.wrap(value, EventReader.HEADER, value.length - EventReader.HEADER));
                }
            }
        });
    }

    /** Throws {@link IllegalArgumentException}, with the file's name and the cause, unless every event in it can be read in full. */
    public static Backup read(Path file) {
        try (InputStream bytes = Files.newInputStream(file);
                DataFileStream<Object> in = new DataFileStream<>(bytes, new GenericDatumReader<>())) {
            String version = in.getMetaString(VERSION_KEY);
            if (!VERSION.equals(version)) {
                throw new Refused(
                        version == null
                                ? NO_BACKUP
                                : "it is a backup of version " + version + ", which needs a later release");
            }
            return new Backup(fold(in), requireNonNullElse(in.getMetaString(SETTINGS_KEY), ""));
        } catch (NoSuchFileException e) {
            throw new IllegalArgumentException(file + ": no such file", e);
        } catch (InvalidAvroMagicException e) {
            throw new IllegalArgumentException(file + ": " + NO_BACKUP, e);
        } catch (Refused e) {
            throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
        } catch (IOException | RuntimeException e) {
            // Avro meets damage with any kind of exception.
            throw new IllegalArgumentException(file + ": it is damaged, or cannot be read (" + e.getMessage() + ")", e);
        }
    }

    private static GalleryState fold(DataFileStream<Object> in) throws IOException {
        GalleryReader events = new GalleryReader(new OneSchema(in.getSchema().toString()));
        long stated = in.getMetaLong(EVENTS_KEY);
        long revision = in.getMetaLong(REVISION_KEY);
        GalleryFold fold = new GalleryFold();
        long count = 0;
        while (in.hasNext()) {
            byte[] block = Bytes.of(in.nextBlock());
            BinaryDecoder decoder = DecoderFactory.get().binaryDecoder(block, null);
            for (int start = 0; start < block.length; count++) {
                GenericDatumReader.skip(in.getSchema(), decoder);
                int end = block.length - decoder.inputStream().available();
                byte[] value = ByteBuffer.allocate(EventReader.HEADER + end - start)
                        .put((byte) 0)
                        .putInt(SCHEMA_ID)
                        .put(block, start, end - start)
                        .array();
                GalleryEvent event = events.read(new byte[0], value);
                if (event.step() instanceof GalleryEvent.Unreadable unreadable) {
                    throw new Refused(unreadable.reason() + ": restore it with the release that wrote it");
                }
                fold.apply(event, revision - 1, 0);
                start = end;
            }
        }
        if (count != stated) {
            throw new Refused("it is cut short or damaged: it has " + count + " of its " + stated + " events");
        }
        return fold.state();
    }

    private static final class Refused extends IOException {
        private static final long serialVersionUID = 1;

        Refused(String why) {
            super(why);
        }
    }

    private record OneSchema(String text) implements Registry {
        @Override
        public int id(String subject, String schemaText) {
            return SCHEMA_ID;
        }

        @Override
        public Optional<String> schema(int id) {
            return Optional.of(text);
        }
    }
}
