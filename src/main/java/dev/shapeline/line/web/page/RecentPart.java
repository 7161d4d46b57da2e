package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.geometry.Limits;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.render.svg.Markup;
import dev.shapeline.render.svg.Overlay;
import org.jspecify.annotations.Nullable;

/**
 * One part as it passed.
 *
 * @param number its place among the parts since the start, from 1
 * @param time in milliseconds since the epoch
 */
record RecentPart(
        long number,
        long time,
        Shape query,
        Answer answer,
        @Nullable Shape entry) {
    /** Draws the picture, and writes it with the facts that the page shows. */
    void describe(ObjectNode node) {
        node.put("time", time)
                .put("id", Markup.shorten(answer.id(), Limits.NAME))
                .put("verdict", answer.verdict().name())
                .put("label", answer.label())
                .put("reason", answer.reason())
                .put("picture", Overlay.bare(query, answer, entry));
        ArrayNode members = node.putArray("members");
        answer.members()
                .forEach(member -> members.addObject()
                        .put("verdict", member.verdict().name())
                        .put("label", member.label()));
        if (!answer.candidates().isEmpty()) {
            node.put("nearest", answer.candidates().get(0).label());
        }
        Fit fit = answer.fit();
        if (fit != null) {
            node.put("deviation", fit.deviation().max())
                    .put("tolerance", fit.tolerance())
                    .put("unit", Overlay.unit(entry))
                    .put("rotation", fit.pose().rotationDeg())
                    .put("symmetry", fit.pose().symmetry())
                    .put("mirrored", fit.pose().mirrored());
            ArrayNode measurements = node.putArray("measurements");
            fit.measurements()
                    .forEach(taken -> measurements
                            .addObject()
                            .put("name", taken.name())
                            .put("value", taken.value())
                            .put("ok", taken.ok()));
        }
    }
}
