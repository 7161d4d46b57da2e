package dev.shapeline.line.event;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A contour with faulty rings decodes, so that its part gets an answer. */
final class ContourCodec extends Codec<Contour> {

    private static final long MOST_MILLIS = Long.MAX_VALUE / 1_000_000;

    ContourCodec() {
        super("contour.avsc", Contour.class);
    }

    @Override
    Contour event(Object form, @Nullable String defect) {
        Contour read = (Contour) form;
        return read.defect() == null ? new Contour(read.shape(), read.minGalleryRevision(), defect) : read;
    }

    @Override
    UnaryOperator<Contour> inOurUnits(Schema writer) {
        UnaryOperator<Contour> inMicros = inMicros(unitOfCapture(writer));
        return contour -> tidied(inMicros.apply(contour));
    }

    private static Contour tidied(Contour contour) {
        Shape shape = contour.shape();
        try {
            return new Contour(
                    shape.withCapture(shape.capture().tidied()), contour.minGalleryRevision(), contour.defect());
        } catch (IllegalArgumentException e) {
            return new Contour(
                    shape,
                    contour.minGalleryRevision(),
                    requireNonNullElse(contour.defect(), "among its attributes, " + e.getMessage()));
        }
    }

    private static UnaryOperator<Contour> inMicros(ChronoUnit unit) {
        return contour -> {
            Capture capture = contour.shape().capture();
            Instant misread = capture.capturedAt();
            if (misread == null || unit == ChronoUnit.MICROS) {
                return contour;
            }
            long count = Mapping.micros(misread);
            // What cannot be written back in microseconds is no time at which a part was seen.
            boolean fits = unit == ChronoUnit.NANOS || (count > -MOST_MILLIS && count < MOST_MILLIS);
            Instant meant = fits ? Instant.EPOCH.plus(count, unit).truncatedTo(ChronoUnit.MICROS) : null;
            return new Contour(
                    contour.shape().withCapture(capture.at(meant)), contour.minGalleryRevision(), contour.defect());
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
}
