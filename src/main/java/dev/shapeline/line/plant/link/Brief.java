package dev.shapeline.line.plant.link;

import dev.shapeline.line.event.Decision;
import dev.shapeline.support.PlainJson;
import dev.shapeline.support.Records;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decisions of a bounded size, whatever a sender has put into an id or an attribute. */
public final class Brief {
    /** What a decision takes beside its texts. */
    private static final int FIXED_BYTES = 768;

    private Brief() {}

    /** Longer texts are cut and marked, so that a trigger cannot turn into another. JSON, which that would break, is left out. */
    public static Decision of(Decision decision, int longest) {
        Map<String, @Nullable Object> fields = Records.components(decision);
        if (fields.values().stream().noneMatch(field -> field instanceof String text && text.length() > longest)) {
            return decision;
        }
        fields.replaceAll((name, field) -> {
            if (field instanceof String text && text.length() > longest) {
                return text.startsWith("{") ? null : text.substring(0, text.offsetByCodePoints(longest, -1)) + "…";
            }
            return field;
        });
        return PlainJson.MAPPER.convertValue(fields, Decision.class);
    }

    /** At most how much of the heap it takes. */
    public static int bytes(Decision decision) {
        return FIXED_BYTES
                + Records.components(decision).values().stream()
                        .mapToInt(field -> field instanceof String text ? Character.BYTES * text.length() : 0)
                        .sum();
    }
}
