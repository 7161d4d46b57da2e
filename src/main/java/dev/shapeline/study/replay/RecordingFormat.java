package dev.shapeline.study.replay;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.apache.avro.Schema;

/** What the writer and the reader of a recording agree on: an Avro container file of the union in recording.avsc. */
final class RecordingFormat {
    /** It rises only with a change that an older reader would get wrong. */
    static final String VERSION = "1";

    // Keys of the container's metadata.
    static final String VERSION_KEY = "shapeline.recording.version";
    static final String TOPIC_KEY = "shapeline.topic";
    static final String SETTINGS_KEY = "shapeline.settings";

    /** The field that numbers the entries. Blocks have checksums, but nothing else shows that one is missing. */
    static final String SEQUENCE = "sequence";

    static final Schema ENTRY = load();
    static final Schema SCHEMA = ENTRY.getTypes().get(0);
    static final Schema GALLERY = ENTRY.getTypes().get(1);
    static final Schema CONTOUR = ENTRY.getTypes().get(2);
    static final Schema END = ENTRY.getTypes().get(3);
    static final Schema HEADER = CONTOUR.getField("headers").schema().getElementType();

    private RecordingFormat() {}

    private static Schema load() {
        try (InputStream in = requireNonNull(RecordingFormat.class.getResourceAsStream("recording.avsc"))) {
            return new Schema.Parser().parse(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
