package dev.shapeline.line.event;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.avro.io.Decoder;

/** Maps schemas/dead-letter.avsc. */
final class DeadLetterCodec extends Codec<DeadLetter> {
    DeadLetterCodec() {
        super("dead-letter.avsc");
    }

    @Override
    Named fields(DeadLetter letter) {
        return field -> switch (field) {
            case "source" -> Named.source(letter.source());
            case "cause" -> letter.cause();
            case "reason" -> letter.reason();
            case "id" -> letter.id();
            case "attributes" -> letter.attributes();
            case "value" -> letter.value();
            case "truncated" -> letter.truncated();
            default -> throw Fields.unmapped(field);
        };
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
