package dev.shapeline.line.event;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.shape.Teaching;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;

/** Maps schemas/contour.avsc. */
final class ContourCodec extends Codec<Contour> {
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final int NANOS_PER_MICRO = 1_000;
    private static final long MOST_MILLIS = Long.MAX_VALUE / MICROS_PER_SECOND;

    ContourCodec() {
        super("contour.avsc");
    }

    @Override
    Named fields(Contour contour) {
        return field -> switch (field) {
            case "capturedAt" -> contour.capturedAt();
            case "attributes" -> contour.attributes();
            case "minGalleryRevision" -> contour.minGalleryRevision();
            case "defect" -> contour.defect();
            default -> ShapeFields.get(contour.shape(), field);
        };
    }

    @Override
    UnaryOperator<Contour> inOurUnits(Schema writer) {
        ChronoUnit unit = unitOfCapture(writer);
        return contour -> {
            Instant misread = contour.capturedAt();
            if (misread == null || unit == ChronoUnit.MICROS) {
                return contour;
            }
            long count = misread.getEpochSecond() * MICROS_PER_SECOND + misread.getNano() / NANOS_PER_MICRO;
            // What cannot be written back in microseconds is no time at which a part was seen.
            boolean fits = unit == ChronoUnit.NANOS || (count > -MOST_MILLIS && count < MOST_MILLIS);
            Instant meant = fits ? Instant.EPOCH.plus(count, unit).truncatedTo(ChronoUnit.MICROS) : null;
            return new Contour(
                    contour.shape(), meant, contour.attributes(), contour.minGalleryRevision(), contour.defect());
        };
    }

    private static ChronoUnit unitOfCapture(Schema writer) {
        Schema.Field field = writer.getType() == Schema.Type.RECORD ? writer.getField("capturedAt") : null;
        if (field != null) {
            for (Schema type : field.schema().isUnion() ? field.schema().getTypes() : List.of(field.schema())) {
                String logical = requireNonNullElse(type.getProp("logicalType"), "");
                if (logical.endsWith("timestamp-millis")) {
                    return ChronoUnit.MILLIS;
                }
                if (logical.endsWith("timestamp-nanos")) {
                    return ChronoUnit.NANOS;
                }
            }
        }
        return ChronoUnit.MICROS;
    }

    @Override
    public Contour read(Decoder in) throws IOException {
        ShapeFields shape = new ShapeFields();
        Instant capturedAt = null;
        Map<String, String> attributes = Map.of();
        long minGalleryRevision = 0;
        String defect = null;
        for (Schema.Field field : Fields.of(schema(), in)) {
            switch (field.name()) {
                case "capturedAt" -> capturedAt = Fields.present(in) ? Fields.instant(in.readLong()) : null;
                case "attributes" -> attributes = Fields.readAttributes(in);
                case "minGalleryRevision" -> minGalleryRevision = in.readLong();
                case "defect" -> defect = Fields.readString(in);
                default -> shape.read(field, in);
            }
        }
        return new Contour(
                shape.shape(Teaching.NONE),
                capturedAt,
                attributes,
                minGalleryRevision,
                defect == null ? shape.defect() : defect);
    }
}
