package dev.shapeline.line.event;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Interner;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.registry.Registry;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaCompatibility.SchemaCompatibilityType;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.jspecify.annotations.Nullable;

/**
 * Tells the three kinds of record in a gallery log apart: an event, junk, and what may be a real change that cannot be
 * read in full. The service, the commands and replay all read the log through this. Use it from one thread.
 */
public final class GalleryReader {
    private static final Schema OURS = Codecs.GALLERY.schema();

    /** How each release has encoded the event. None holds anything that this one does not know. */
    private static final List<Schema> RELEASED =
            List.of(OURS, released("gallery-event-1.avsc"), released("gallery-event-2.avsc"));

    private static final Set<String> RELEASED_FORMS =
            RELEASED.stream().map(SchemaNormalization::toParsingForm).collect(Collectors.toUnmodifiableSet());

    /** The sorting and the gallery's client both read the log. With this they hold each entry once, and not a copy each. */
    private static final Interner<Shape> ENTRIES = Interner.newWeakInterner();

    private final EventReader<GalleryEvent> events;
    private final UnaryOperator<Shape> kept;
    private final Map<Integer, Writer> writers = new HashMap<>();

    private record Writer(Schema schema, boolean released) {}

    public GalleryReader(Registry registry) {
        this(registry, ENTRIES::intern);
    }

    /** {@code kept} gives what is to stand for each entry. */
    public GalleryReader(Registry registry, UnaryOperator<Shape> kept) {
        this.kept = kept;

        this.events = new EventReader<>(Codecs.GALLERY, registry);
    }

    /** Whether reading this value will have to ask the registry. */
    public boolean needsRegistry(byte @Nullable [] value) {
        int id = EventReader.schemaId(value);
        return id > 0 && !writers.containsKey(id);
    }

    /**
     * Reads a record. One that leaves the gallery in doubt gives an event whose step is {@link GalleryEvent.Unreadable}.
     *
     * @throws UndecodableException for junk, which is to be passed over
     * @throws RegistryException when the registry cannot say
     */
    public GalleryEvent read(byte @Nullable [] key, byte @Nullable [] value) {
        if (key == null) {
            // Kafka Streams skips these when it restores.
            throw new UndecodableException("the record has no key");
        }
        int id = EventReader.schemaId(value);
        if (value == null || id <= 0) {
            return events.read(value);
        }
        Writer writer = writers.get(id);
        if (writer == null) {
            try {
                Schema schema = events.writerSchema(id);
                writer = new Writer(
                        Schema.applyAliases(schema, OURS),
                        RELEASED_FORMS.contains(SchemaNormalization.toParsingForm(schema)));
                writers.put(id, writer);
            } catch (UndecodableException unknown) {
                return unreadable(String.valueOf(unknown.getMessage()));
            }
        }
        Schema schema = writer.schema();
        boolean examined = !writer.released() && isOfEvents(schema) && encodes(schema, value);
        Optional<String> newer = examined ? newerContent(schema, value) : Optional.empty();
        if (newer.isPresent()) {
            return unreadable("it has " + newer.get() + ", which this version does not know");
        }
        try {
            GalleryEvent event = events.read(value);
            return event.step() instanceof GalleryEvent.Teach teach
                    ? new GalleryEvent(new GalleryEvent.Teach(kept.apply(teach.entry())), event.batch(), event.note())
                    : event;
        } catch (UndecodableException junk) {
            if (examined
                    && SchemaCompatibility.checkReaderWriterCompatibility(OURS, schema)
                                    .getType()
                            != SchemaCompatibilityType.COMPATIBLE) {
                return unreadable("its schema " + id + " is not compatible with this version's");
            }
            if (!(isOfEvents(schema) && encodes(schema, value))
                    && RELEASED.stream().anyMatch(other -> encodes(other, value))) {
                return unreadable("it is a gallery event, but the registry has another schema under its id " + id);
            }
            throw junk;
        }
    }

    private static boolean isOfEvents(Schema schema) {
        return schema.getType() == Schema.Type.RECORD
                && (schema.getName().equals(OURS.getName()) || schema.getField("action") != null);
    }

    /** Whether the bytes are exactly one datum of a schema. Skipping allocates nothing, whatever lengths they state. */
    private static boolean encodes(Schema schema, byte[] value) {
        try {
            BinaryDecoder in = EventReader.body(value);
            GenericDatumReader.skip(schema, in);
            return in.isEnd();
        } catch (IOException | RuntimeException | StackOverflowError e) {
            return false;
        }
    }

    private static Optional<String> newerContent(Schema writer, byte[] value) {
        try {
            return NewerContent.in(
                    new GenericDatumReader<>(writer, writer, Codec.PLAIN).read(null, EventReader.body(value)),
                    OURS,
                    "");
        } catch (IOException | RuntimeException | StackOverflowError e) {
            return Optional.of("content in a form");
        }
    }

    private static GalleryEvent unreadable(String reason) {
        return new GalleryEvent(new GalleryEvent.Unreadable(reason), null, null);
    }

    private static Schema released(String file) {
        try (InputStream in = requireNonNull(GalleryReader.class.getResourceAsStream(file))) {
            return new Schema.Parser().parse(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
