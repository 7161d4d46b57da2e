package dev.shapeline.line.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.FullEvents.Kind;
import dev.shapeline.testing.MemoryRegistry;
import dev.shapeline.testing.Samples;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CodecsTest {
    private final MemoryRegistry registry = new MemoryRegistry();
    private final EventWriter<Contour> writer = EventWriter.of(Codecs.CONTOUR, "t", registry);
    private final EventReader<Contour> reader = new EventReader<>(Codecs.CONTOUR, registry);

    @ParameterizedTest
    @MethodSource("dev.shapeline.line.event.FullEvents#kinds")
    void avrosOwnReaderAndWriterAgreeWithOurs(Kind<?> kind) throws IOException {
        byte[] ours = kind.write(registry);
        assertThat(written(generic(kind))).isEqualTo(ours);
        assertThat(new EventReader<>(kind.codec(), registry).read(ours)).isEqualTo(kind.event());
    }

    @Test
    void fieldsOfTheSameTypeAreUnderTheirOwnNames() throws IOException {
        assertThat(generic(FullEvents.kinds().get(0)).toString())
                .contains("\"points\": [[0.1, 0.2], [60.0, 0.0]", "\"width\": 640.0", "\"minGalleryRevision\": 12");
        assertThat(generic(FullEvents.kinds().get(1)).toString())
                .contains("\"index\": 1, \"size\": 2", "\"tolerance\": 0.3", "\"mmPerUnit\": 0.083", "\"x\": 7.0");
    }

    @ParameterizedTest
    @MethodSource("dev.shapeline.line.event.FullEvents#kinds")
    void aLaterSchemaWithOtherFieldsInAnotherOrderIsRead(Kind<?> kind) throws IOException {
        JsonNode json = new ObjectMapper().readTree(kind.codec().text());
        for (JsonNode fields : json.findParents("fields").stream()
                .flatMap(CodecsTest::fieldLists)
                .toList()) {
            JsonNode added =
                    new ObjectMapper().readTree("{\"name\": \"later\", \"type\": \"string\", \"default\": \"x\"}");
            ArrayNode list = (ArrayNode) fields;
            list.add(list.remove(0)).add(added);
        }
        Schema later = new Schema.Parser().parse(json.toString());
        byte[] ours = kind.write(registry);
        GenericRecord record =
                new GenericDatumReader<GenericRecord>(kind.codec().schema(), later).read(null, body(ours));

        EventReader<?> resolving = new EventReader<>(kind.codec(), registry);
        assertThat(resolving.read(written(record))).isEqualTo(kind.event());
        assertThat(resolving.read(written(record))).as("with a reused decoder").isEqualTo(kind.event());
    }

    private static Stream<JsonNode> fieldLists(JsonNode record) {
        JsonNode fields = record.get("fields");
        return Stream.concat(
                Stream.of(fields), fields.findParents("fields").stream().flatMap(CodecsTest::fieldLists));
    }

    @Test
    void aCameraMaySendOnlyAnIdAndWholeNumbers() throws IOException {
        Contour contour = reader.read(minimal(List.of(List.of(0, 0), List.of(4, 0), List.of(0, 3))));
        assertThat(contour).isEqualTo(Contour.of(Shape.of("a", null, Ring.of(0, 0, 4, 0, 0, 3)), 0));
    }

    @Test
    void aPointThatIsNoPairIsADefectOfTheContour() throws IOException {
        assertThat(reader.read(minimal(List.of(List.of(0, 0), List.of(4, 0, 1), List.of(0))))
                        .defect())
                .contains("not a pair");
    }

    @Test
    void pointsAndHolesPastTheLimitsAreNotKept() {
        Shape dense = Shape.of("a", null, Ring.of(new double[2 * Limits.POINTS + 2]));
        Shape sieve = Samples.ELL.withRings(Samples.ELL.outline(), Collections.nCopies(1_000_000, Ring.of()));
        assertThat(reader.read(writer.write(Contour.of(dense, 0))).defect()).contains("200000 points");
        Contour read = reader.read(writer.write(Contour.of(sieve, 0)));
        assertThat(read.defect()).contains("2000 holes");
        assertThat(read.shape().holes()).hasSize(Limits.HOLES);
    }

    @Test
    void anotherEventOrTrailingBytesDoNotDecode() {
        byte[] answer = FullEvents.kinds().get(2).write(registry);
        byte[] good = writer.write(FullEvents.CONTOUR);
        assertThatThrownBy(() -> reader.read(answer))
                .isInstanceOf(UndecodableException.class)
                .hasMessageContaining("points");
        assertThatThrownBy(() -> reader.read(Arrays.copyOf(good, good.length + 1)))
                .hasMessageContaining("bytes follow");
    }

    @ParameterizedTest
    @MethodSource("dev.shapeline.line.event.FullEvents#kinds")
    void junkIsUndecodable(Kind<?> kind) {
        EventReader<?> events = new EventReader<>(kind.codec(), registry);
        for (byte[] junk : Samples.undecodable(EventWriter.of(kind.codec(), "t", registry))) {
            assertThatThrownBy(() -> events.read(junk)).isInstanceOf(UndecodableException.class);
        }
    }

    @Property(tries = 100, seed = "1")
    void everyCoordinateComesBackBitForBit(@ForAll List<Long> bits) {
        double[] xy = bits.stream()
                .limit(bits.size() / 2 * 2L)
                .mapToDouble(Double::longBitsToDouble)
                .toArray();
        Contour contour = Contour.of(Shape.of("a", null, Ring.of(xy), Ring.of(xy)), 0);
        assertThat(reader.read(writer.write(contour))).isEqualTo(contour);
    }

    @Property(tries = 100, seed = "1")
    void everyTimeComesBack(@ForAll long micros) {
        Contour contour =
                Contour.of(Samples.ELL.withCapture(Capture.NONE.at(Instant.EPOCH.plus(micros, ChronoUnit.MICROS))), 0);
        assertThat(reader.read(writer.write(contour))).isEqualTo(contour);
    }

    @Property(tries = 500, seed = "1")
    void damagedBytesDecodeOrAreUndecodable(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Kind<?> kind = FullEvents.kinds().get(random.nextInt(4));
        byte[] bytes = kind.write(registry);
        int from = random.nextInt(bytes.length);
        Arrays.fill(bytes, from, Math.min(bytes.length, from + random.nextInt(1, 6)), (byte) random.nextInt());
        try {
            assertThat(new EventReader<>(kind.codec(), registry).read(bytes))
                    .isInstanceOf(kind.event().getClass());
        } catch (UndecodableException e) {
            assertThat(e).message().isNotBlank();
        }
    }

    private byte[] minimal(List<List<Integer>> points) throws IOException {
        Schema schema = new Schema.Parser().parse("""
                {"type": "record", "name": "Contour", "fields": [{"name": "id", "type": "string"},
                  {"name": "points", "type": {"type": "array", "items": {"type": "array", "items": "int"}}}]}""");
        return written(new GenericRecordBuilder(schema)
                .set("id", "a")
                .set("points", points)
                .build());
    }

    private GenericRecord generic(Kind<?> kind) throws IOException {
        return new GenericDatumReader<GenericRecord>(kind.codec().schema()).read(null, body(kind.write(registry)));
    }

    private static BinaryDecoder body(byte[] value) {
        return DecoderFactory.get().binaryDecoder(value, 5, value.length - 5, null);
    }

    private byte[] written(GenericRecord record) throws IOException {
        String text = FullEvents.kinds().stream()
                .filter(kind -> kind.codec().schema().equals(record.getSchema()))
                .map(kind -> kind.codec().text())
                .findFirst()
                .orElse(record.getSchema().toString());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(ByteBuffer.allocate(5).putInt(1, registry.id("t", text)).array());
        new GenericDatumWriter<>(record.getSchema())
                .write(record, EncoderFactory.get().directBinaryEncoder(bytes, null));
        return bytes.toByteArray();
    }
}
