package dev.shapeline.line.event;

import dev.shapeline.support.Records;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An event of the alert topic. schemas/alert.avsc describes the fields. */
public record Alert(
        String key,
        Kind kind,
        @Nullable String label,
        @Nullable String camera,
        String id,
        Instant raisedAt,
        @Nullable Instant clearedAt,
        String message,
        @Nullable String quantity,
        @Nullable Double baseline,
        @Nullable Double value,
        @Nullable String direction,
        @Nullable String place,
        @Nullable Double x,
        @Nullable Double y,
        @Nullable String entryId,
        @Nullable Instant updatedAt) {
    /** The symbols of the schema's enum. */
    public enum Kind {
        OTHER,
        DRIFT,
        REJECTS,
        SILENT,
        WITHHELD
    }

    public boolean active() {
        return clearedAt == null;
    }

    /** The same alert when it is over. */
    public Alert cleared(Instant time) {
        return new Alert(
                key,
                kind,
                label,
                camera,
                id,
                raisedAt,
                time.isBefore(raisedAt) ? raisedAt : time,
                message,
                quantity,
                baseline,
                value,
                direction,
                place,
                x,
                y,
                entryId,
                updatedAt);
    }

    /** The same alert with the words and figures that it would have if it were raised now. */
    public Alert updated(Alert now) {
        return new Alert(
                key,
                kind,
                label,
                camera,
                id,
                raisedAt,
                null,
                now.message,
                quantity,
                now.baseline,
                now.value,
                now.direction,
                now.place,
                now.x,
                now.y,
                now.entryId,
                now.raisedAt);
    }

    /** Whether this record raises or clears it, and does not merely bring new figures. */
    public boolean changesState() {
        return updatedAt == null || clearedAt != null;
    }

    /** Every field and {@code active}, as strings, numbers, booleans and nulls, for printing as JSON. */
    public Map<String, @Nullable Object> flat() {
        Map<String, @Nullable Object> flat = Records.components(this);
        flat.replaceAll((name, field) -> field instanceof Instant || field instanceof Kind ? field.toString() : field);
        flat.put("active", active());
        return flat;
    }
}
