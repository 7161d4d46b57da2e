package dev.shapeline.line.kafka.wire;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryEvent.Batch;
import dev.shapeline.core.gallery.GalleryEvent.Remove;
import dev.shapeline.core.gallery.GalleryEvent.SetModel;
import dev.shapeline.core.gallery.GalleryEvent.Step;
import dev.shapeline.core.gallery.GalleryEvent.Teach;
import dev.shapeline.core.geometry.Point;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.geometry.Teaching;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.avro.Schema;
import org.apache.avro.io.Decoder;
import org.jspecify.annotations.Nullable;

/** Maps schemas/gallery-event.avsc. An event that lacks what its action needs does not decode. */
final class GalleryCodec extends Codec<GalleryEvent> {
    GalleryCodec() {
        super("gallery-event.avsc");
    }

    @Override
    Named fields(GalleryEvent event) {
        Step step = event.step();
        return field -> switch (field) {
            case "action" -> step instanceof Teach ? "TEACH" : step instanceof Remove ? "REMOVE" : "SET_MODEL";
            case "entry" -> step instanceof Teach teach ? entry(teach.entry()) : null;
            case "entryId" -> step instanceof Remove remove ? remove.entryId() : null;
            case "model" -> step instanceof SetModel set ? set.model() : null;
            case "batch" -> event.batch() == null ? null : batch(event.batch());
            case "note" -> event.note();
            default -> throw Fields.unmapped(field);
        };
    }

    private static Named entry(Shape entry) {
        Teaching teaching = entry.teaching();
        return field -> switch (field) {
            case "tolerance" -> teaching.tolerance();
            case "flipped" -> teaching.rejectFlipped() ? "REJECT" : "ACCEPT";
            case "flippedLabel" -> teaching.flippedLabel();
            case "pickPoint" -> Named.point(teaching.pickPoint());
            default -> ShapeFields.get(entry, field);
        };
    }

    private static Named batch(Batch batch) {
        return field -> switch (field) {
            case "id" -> batch.id();
            case "index" -> batch.index();
            case "size" -> batch.size();
            case "baseRevision" -> batch.baseRevision();
            default -> throw Fields.unmapped(field);
        };
    }

    @Override
    public GalleryEvent read(Decoder in) throws IOException {
        String action = "";
        Shape entry = null;
        String entryId = null;
        ByteBuffer model = null;
        Batch batch = null;
        String note = null;
        for (Schema.Field field : Fields.of(schema(), in)) {
            switch (field.name()) {
                case "action" -> action = Fields.readSymbol(field.schema(), in);
                case "entry" -> entry = Fields.present(in) ? readEntry(Fields.optional(field), in) : null;
                case "entryId" -> entryId = Fields.readString(in);
                case "model" -> model = Fields.present(in) ? in.readBytes(null) : null;
                case "batch" -> batch = Fields.present(in) ? readBatch(Fields.optional(field), in) : null;
                case "note" -> note = Fields.readString(in);
                default -> throw Fields.unmapped(field.name());
            }
        }
        Step step = switch (action) {
            case "TEACH" -> new Teach(needed(entry, "TEACH has no entry"));
            case "REMOVE" -> new Remove(needed(entryId, "REMOVE has no entryId"));
            case "SET_MODEL" -> new SetModel(model);
            default -> throw new IOException("this version does not support its action");
        };
        return new GalleryEvent(step, batch, note);
    }

    private static <T> T needed(@Nullable T value, String fault) throws IOException {
        if (value == null) {
            throw new IOException(fault);
        }
        return value;
    }

    private static Shape readEntry(Schema type, Decoder in) throws IOException {
        ShapeFields shape = new ShapeFields();
        Double tolerance = null;
        boolean rejectFlipped = false;
        String flippedLabel = null;
        Point pickPoint = null;
        for (Schema.Field field : Fields.of(type, in)) {
            switch (field.name()) {
                case "tolerance" -> tolerance = Fields.readDouble(in);
                case "flipped" ->
                    rejectFlipped = Fields.readSymbol(field.schema(), in).equals("REJECT");
                case "flippedLabel" -> flippedLabel = Fields.readString(in);
                case "pickPoint" -> pickPoint = Fields.present(in) ? Fields.readPair(Fields.optional(field), in) : null;
                default -> shape.read(field, in);
            }
        }
        if (shape.defect() != null) {
            throw new IOException(shape.defect());
        }
        return shape.shape(new Teaching(tolerance, rejectFlipped, flippedLabel, pickPoint));
    }

    private static Batch readBatch(Schema type, Decoder in) throws IOException {
        String id = "";
        int index = 0;
        int size = 0;
        Long baseRevision = null;
        for (Schema.Field field : Fields.of(type, in)) {
            switch (field.name()) {
                case "id" -> id = in.readString();
                case "index" -> index = in.readInt();
                case "size" -> size = in.readInt();
                case "baseRevision" -> baseRevision = Fields.present(in) ? in.readLong() : null;
                default -> throw Fields.unmapped(field.name());
            }
        }
        return new Batch(id, index, size, baseRevision);
    }
}
