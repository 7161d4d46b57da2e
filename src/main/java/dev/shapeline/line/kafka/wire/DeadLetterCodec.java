package dev.shapeline.line.kafka.wire;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;

/** Maps schemas/dead-letter.avsc. */
final class DeadLetterCodec extends Codec<DeadLetter> {
    DeadLetterCodec() {
        super("dead-letter.avsc");
    }

    @Override
    public void write(DeadLetter letter, Encoder out) throws IOException {
        Fields.writeSource(letter.source(), out);
        Fields.writeSymbol(schema(), "cause", letter.cause().name(), out);
        out.writeString(letter.reason());
        Fields.writeString(letter.id(), out);
        Fields.writeAttributes(letter.attributes(), out);
        Fields.writeBytes(letter.value(), out);
        out.writeBoolean(letter.truncated());
    }

    @Override
    public DeadLetter read(Decoder in) throws IOException {
        Generic letter = new Generic(readGeneric(in));
        return new DeadLetter(
                letter.source(),
                DeadLetter.Cause.valueOf(letter.string("cause")),
                letter.string("reason"),
                letter.optionalString("id"),
                letter.attributes(),
                letter.optional("value", ByteBuffer.class),
                (Boolean) letter.fields().get("truncated"));
    }
}
