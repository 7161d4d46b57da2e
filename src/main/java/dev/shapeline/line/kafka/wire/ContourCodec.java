package dev.shapeline.line.kafka.wire;

import dev.shapeline.core.geometry.Teaching;
import java.io.IOException;
import java.time.Instant;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;

/** Maps schemas/contour.avsc. */
final class ContourCodec extends Codec<Contour> {
    ContourCodec() {
        super("contour.avsc");
    }

    @Override
    Named fields(Contour contour) {
        return field -> switch (field) {
            case "capturedAt" -> contour.capturedAt();
            case "attributes" -> contour.attributes();
            case "minGalleryRevision" -> contour.minGalleryRevision();
            default -> ShapeFields.get(contour.shape(), field);
        };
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
