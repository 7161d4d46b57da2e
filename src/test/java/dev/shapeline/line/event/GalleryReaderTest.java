package dev.shapeline.line.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.testing.MemoryRegistry;
import dev.shapeline.testing.OtherSchemas;
import dev.shapeline.testing.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecordBuilder;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GalleryReaderTest {
    private static final byte[] KEY = {1};
    private static final GalleryEvent.Step REMOVAL = new GalleryEvent.Remove(Samples.ELL.id());

    private final MemoryRegistry registry = new MemoryRegistry();
    private final GalleryReader reader = new GalleryReader(registry);

    private GalleryEvent.Step read(GenericRecordBuilder event) {
        return reader.read(KEY, OtherSchemas.encode(registry, event.build())).step();
    }

    private static void isDoubtful(GalleryEvent.Step step, String words) {
        assertThat(step)
                .isInstanceOfSatisfying(
                        GalleryEvent.Unreadable.class,
                        unreadable -> assertThat(unreadable.reason()).contains(words));
    }

    @Test
    void aReleasedReaderNamesAKindOfMeasureThatItLacks() throws IOException {
        Schema released = new Schema.Parser().parse(GalleryReader.class.getResourceAsStream("gallery-event-2.avsc"));
        for (Measure.Kind kind : Measure.Kind.values()) {
            Shape entry = Samples.ELL.withTeaching(
                    Teaching.NONE.withMeasures(List.of(new Measure("m", kind, List.of(), null, null))));
            byte[] stored = new EventWriter<>(Codecs.GALLERY, 1)
                    .write(new GalleryEvent(new GalleryEvent.Teach(entry), null, null));
            Object datum = new GenericDatumReader<>(Codecs.GALLERY.schema()).read(null, EventReader.body(stored));

            assertThat(NewerContent.in(datum, released, "").orElse(null))
                    .isEqualTo(kind.compareTo(Measure.Kind.ANGLE) > 0 ? "the entry.measures.kind " + kind : null);
        }
    }

    @Test
    void aNewerSchemaIsReadUntilItsNewActionIsUsed() {
        Schema newer = OtherSchemas.withNewAction();

        assertThat(read(OtherSchemas.event(newer, "REMOVE"))).isEqualTo(REMOVAL);
        isDoubtful(read(OtherSchemas.event(newer, "RETIRE")), "action RETIRE");
        isDoubtful(read(OtherSchemas.event(Codecs.GALLERY.schema(), "UNSUPPORTED")), "action");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"type\": [\"null\", \"string\"], \"default\": null",
                "\"type\": \"string\", \"default\": \"any\""
            })
    void aNewFieldCountsUnlessItHoldsItsDefault(String definition) {
        Schema newer = OtherSchemas.withField("GalleryEvent", "{\"name\": \"lane\", " + definition + "}");

        assertThat(read(OtherSchemas.event(newer, "REMOVE"))).isEqualTo(REMOVAL);
        isDoubtful(read(OtherSchemas.event(newer, "REMOVE").set("lane", "left")), "field lane");
    }

    @Test
    void aNewFieldIsFoundInsideAnEntry() {
        Schema newer = OtherSchemas.withField(
                "Entry",
                "{\"name\": \"keepOut\", \"type\": {\"type\": \"array\", \"items\": \"double\"}, \"default\": []}");
        GenericRecordBuilder entry = new GenericRecordBuilder(
                        newer.getField("entry").schema().getTypes().get(1))
                .set("id", "a")
                .set("points", List.of(List.of(0.0, 0.0), List.of(9.0, 0.0), List.of(0.0, 5.0)));

        assertThat(read(OtherSchemas.event(newer, "TEACH").set("entry", entry.build())))
                .isInstanceOf(GalleryEvent.Teach.class);
        isDoubtful(
                read(OtherSchemas.event(newer, "TEACH")
                        .set("entry", entry.set("keepOut", List.of(1.0)).build())),
                "entry.keepOut");
    }

    @Test
    void aFieldThatSaysItIsHarmlessIsDropped() {
        Schema own = OtherSchemas.withField(
                "GalleryEvent",
                "{\"name\": \"operator\", \"type\": \"string\", \"default\": \"\", \"harmless\": true}");

        assertThat(read(OtherSchemas.event(own, "REMOVE").set("operator", "7"))).isEqualTo(REMOVAL);
    }

    @Test
    void aFieldOfAnotherTypeIsNoJunk() {
        Schema odd = new Schema.Parser().parse("""
                {"type": "record", "name": "GalleryEvent", "fields": [{"name": "action", "type": "string"}]}""");

        isDoubtful(read(new GenericRecordBuilder(odd).set("action", "REMOVE")), "not compatible");
    }

    @Test
    void anEventIsRecognisedWhenItsIdHasGoneToAnotherSchema() throws IOException {
        Schema first = new Schema.Parser()
                .parse(Path.of("src/test/resources/schemas/1/gallery-event.avsc")
                        .toFile());
        byte[] value = OtherSchemas.encode(
                new MemoryRegistry(), OtherSchemas.event(first, "REMOVE").build());

        isDoubtful(reader.read(KEY, value).step(), "no Avro schema with id 1");
        for (Codec<?> other : List.of(Codecs.MATCH, Codecs.CONTOUR, Codecs.GALLERY)) {
            MemoryRegistry rebuilt = new MemoryRegistry();
            rebuilt.id("", other.text());
            isDoubtful(new GalleryReader(rebuilt).read(KEY, value).step(), "another schema");
        }
    }

    @Test
    void whatCannotBeAChangeIsJunk() {
        List<byte @Nullable []> junk =
                new ArrayList<>(Samples.undecodable(EventWriter.of(Codecs.GALLERY, "", registry)));
        junk.add(EventWriter.of(Codecs.CONTOUR, "", registry).write(Contour.of(Samples.ELL, 0)));
        junk.add(OtherSchemas.encode(
                registry,
                OtherSchemas.event(OtherSchemas.withNewAction(), "TEACH").build()));

        junk.forEach(
                value -> assertThatThrownBy(() -> reader.read(KEY, value)).isInstanceOf(UndecodableException.class));
    }

    @Property(tries = 300, seed = "13")
    void aDamagedEventIsReadDoubtedOrJunk(@ForAll @IntRange(max = 200) int place, @ForAll byte damage) {
        MemoryRegistry own = new MemoryRegistry();
        byte[] value = EventWriter.of(Codecs.GALLERY, "", own).write(Samples.teach(Samples.ELL));
        value[place % value.length] = damage;

        assertThat(catchThrowable(() -> new GalleryReader(own).read(KEY, value)))
                .satisfiesAnyOf(
                        thrown -> assertThat(thrown).isNull(),
                        thrown -> assertThat(thrown).isInstanceOf(UndecodableException.class));
    }
}
