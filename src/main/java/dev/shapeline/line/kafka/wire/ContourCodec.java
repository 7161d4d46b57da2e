package dev.shapeline.line.kafka.wire;

import dev.shapeline.core.geometry.Teaching;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.apache.avro.io.Encoder;

/** Maps schemas/contour.avsc. */
final class ContourCodec extends Codec<Contour> {
    ContourCodec() {
        super("contour.avsc");
    }

    @Override
    public void write(Contour contour, Encoder out) throws IOException {
        ShapeFields.write(contour.shape(), out);
        Fields.writeInstant(contour.capturedAt(), out);
        Fields.writeAttributes(contour.attributes(), out);
        out.writeLong(contour.minGalleryRevision());
    }

    @Override
    public Contour read(Decoder in) throws IOException {
        ShapeFields shape = new ShapeFields();
        Instant capturedAt = null;
        Map<String, String> attributes = Map.of();
        long minGalleryRevision = 0;
        for (Schema.Field field : Fields.of(schema(), in)) {
            switch (field.name()) {
                case "capturedAt" -> capturedAt = Fields.present(in) ? Fields.instant(in.readLong()) : null;
                case "attributes" -> attributes = Fields.readAttributes(in);
                case "minGalleryRevision" -> minGalleryRevision = in.readLong();
                default -> shape.read(field, in);
            }
        }
        return new Contour(shape.shape(Teaching.NONE), capturedAt, attributes, minGalleryRevision, shape.defect());
    }
}
