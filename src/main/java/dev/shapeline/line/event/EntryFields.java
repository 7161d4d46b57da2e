package dev.shapeline.line.event;

import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Measure;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Teaching;
import dev.shapeline.core.shape.Zone;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.apache.commons.io.function.IOSupplier;

/** Maps the entry of a gallery event: a shape, and what was taught with it. */
final class EntryFields {
    private EntryFields() {}

    static Named of(Shape entry) {
        Teaching teaching = entry.teaching();
        return field -> switch (field) {
            case "tolerance" -> teaching.tolerance();
            case "tolerancePercent" -> teaching.tolerancePercent();
            case "flipped" -> teaching.rejectFlipped() ? "REJECT" : "ACCEPT";
            case "flippedLabel" -> teaching.flippedLabel();
            case "pickPoint" -> Named.point(teaching.pickPoint());
            case "symmetry" -> teaching.symmetry();
            case "anySize" -> teaching.anySize();
            case "measures" -> teaching.measures().stream().map(EntryFields::of).toList();
            case "zones" ->
                teaching.zones().stream()
                        .<Named>map(zone -> name -> name.equals("points") ? zone.points() : zone.tolerance())
                        .toList();
            default -> ShapeFields.get(entry, field);
        };
    }

    private static Named of(Measure measure) {
        return field -> switch (field) {
            case "name" -> measure.name();
            case "kind" -> measure.kind();
            case "at" ->
                measure.at().stream()
                        .map(point -> List.of(point.x(), point.y()))
                        .toList();
            case "min" -> measure.min();
            case "max" -> measure.max();
            default -> throw Fields.unmapped(field);
        };
    }

    static Shape read(Schema type, Decoder in) throws IOException {
        ShapeFields shape = new ShapeFields();
        Teaching teaching = Teaching.NONE;
        Double percent = null;
        for (Schema.Field field : Fields.of(type, in)) {
            switch (field.name()) {
                case "tolerance" -> teaching = teaching.withTolerance(Fields.readDouble(in));
                case "tolerancePercent" -> percent = Fields.readDouble(in);
                case "flipped" ->
                    teaching = teaching.withRejectFlipped(
                            Fields.readSymbol(field.schema(), in).equals("REJECT"));
                case "flippedLabel" -> teaching = teaching.withFlippedLabel(Fields.readString(in));
                case "pickPoint" ->
                    teaching = teaching.withPickPoint(
                            Fields.present(in) ? Fields.readPair(Fields.optional(field), in) : null);
                case "symmetry" -> teaching = teaching.withSymmetry(Fields.present(in) ? in.readInt() : null);
                case "anySize" -> teaching = teaching.withAnySize(in.readBoolean());
                case "measures" ->
                    teaching = teaching.withMeasures(
                            list(in, () -> measure(field.schema().getElementType(), shape, in)));
                case "zones" ->
                    teaching = teaching.withZones(
                            list(in, () -> zone(field.schema().getElementType(), shape, in)));
                default -> shape.read(field, in);
            }
        }
        if (shape.defect() != null) {
            throw new IOException(shape.defect());
        }
        return shape.shape(
                percent == null || teaching.tolerance() != null ? teaching : teaching.withTolerancePercent(percent));
    }

    private static <T> List<T> list(Decoder in, IOSupplier<T> item) throws IOException {
        List<T> items = new ArrayList<>();
        for (long block = in.readArrayStart(); block != 0; block = in.arrayNext()) {
            if (block > Limits.FEATURES - items.size()) {
                throw new IOException("more than " + Limits.FEATURES + " measures or zones");
            }
            for (long i = 0; i < block; i++) {
                items.add(item.get());
            }
        }
        return items;
    }

    private static Measure measure(Schema type, ShapeFields shape, Decoder in) throws IOException {
        String name = "";
        String kind = "";
        Ring at = Ring.of();
        Double min = null;
        Double max = null;
        for (Schema.Field field : Fields.of(type, in)) {
            switch (field.name()) {
                case "name" -> name = in.readString();
                case "kind" -> kind = Fields.readSymbol(field.schema(), in);
                case "at" -> at = shape.readRing(in);
                case "min" -> min = Fields.readDouble(in);
                case "max" -> max = Fields.readDouble(in);
                default -> throw Fields.unmapped(field.name());
            }
        }
        if (kind.equals("UNSUPPORTED")) {
            throw new IOException("this version does not support the kind of the measure " + name);
        }
        return new Measure(
                name,
                Measure.Kind.valueOf(kind),
                IntStream.range(0, at.size()).mapToObj(at::point).toList(),
                min,
                max);
    }

    private static Zone zone(Schema type, ShapeFields shape, Decoder in) throws IOException {
        Ring points = Ring.of();
        Double tolerance = null;
        for (Schema.Field field : Fields.of(type, in)) {
            switch (field.name()) {
                case "points" -> points = shape.readRing(in);
                case "tolerance" -> tolerance = Fields.readDouble(in);
                default -> throw Fields.unmapped(field.name());
            }
        }
        return new Zone(points, tolerance);
    }
}
