package dev.shapeline.testing;

import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.registry.Registry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.EncoderFactory;

/** Events in schemas that other releases and programs might have. */
public final class OtherSchemas {
    private OtherSchemas() {}

    /** The gallery's schema with one more action, RETIRE. */
    public static Schema withNewAction() {
        return new Schema.Parser()
                .parse(Codecs.GALLERY.text().replace("\"SET_STATION\"]", "\"SET_STATION\", \"RETIRE\"]"));
    }

    /** The gallery's schema with one more field, given as JSON, in the record of that name. */
    public static Schema withField(String record, String field) {
        return new Schema.Parser()
                .parse(Codecs.GALLERY
                        .schema()
                        .toString()
                        .replaceFirst("(\"name\":\"" + record + "\".*?\"fields\":\\[)", "$1" + field + ","));
    }

    /** An event with this action about the ell. */
    public static GenericRecordBuilder event(Schema schema, String action) {
        return new GenericRecordBuilder(schema)
                .set(
                        "action",
                        new GenericData.EnumSymbol(schema.getField("action").schema(), action))
                .set("entryId", Samples.ELL.id());
    }

    /** Registers an event's schema under a subject of its own, and gives the event in the wire format. */
    public static byte[] encode(Registry registry, GenericRecord event) {
        int id = registry.id(UUID.randomUUID().toString(), event.getSchema().toString());
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(ByteBuffer.allocate(5).putInt(1, id).array());
        try {
            new GenericDatumWriter<>(event.getSchema())
                    .write(event, EncoderFactory.get().directBinaryEncoder(bytes, null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
