package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Given;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.render.svg.Markup;
import dev.shapeline.render.svg.Overlay;
import dev.shapeline.render.svg.PartPicture;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One part as it passed.
 *
 * @param number its place among the parts since the start, from 1; 0 for one that a search found
 * @param time in milliseconds since the epoch
 * @param query null when Kafka no longer has it
 * @param views empty for a contour that is a part by itself
 */
record RecentPart(
        long number,
        long time,
        @Nullable Shape query,
        MatchEvent event,
        @Nullable Shape entry,
        List<PartPicture.View> views) {
    /** Draws the picture, and writes it with the facts that the page shows. {@code given} is null while nothing is recorded. */
    void describe(Given.@Nullable Result given, ObjectNode node) {
        if (given != null) {
            describeGiven(given, node.putObject("given"));
        }
        Answer answer = event.answer();
        node.put("time", time)
                .put("id", Markup.name(answer.id(), Limits.NAME))
                .put("trigger", shortened(event.capture().trigger()))
                .put("camera", shortened(event.camera()))
                .put("verdict", answer.verdict().name())
                .put("label", answer.label())
                .put("reason", answer.reason())
                .put("recipe", answer.recipe())
                .put("bin", given == null ? answer.bin() : given.bin())
                .put("decidedBin", answer.bin())
                .put("picture", query == null ? null : PartPicture.bare(query, answer, entry, views));
        Part whole = event.part();
        if (whole != null) {
            node.put("views", whole.views()).put("station", shortened(whole.station()));
        }
        if (query != null && answer.heap() == null && answer.verdict() != Verdict.INVALID) {
            node.putObject("teachable")
                    .put("id", answer.id())
                    .put("partition", event.shown().partition())
                    .put("offset", event.shown().offset())
                    .put("revision", event.galleryRevision());
        }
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
            node.put(
                            "deviation",
                            Cause.leavesADeviation(answer.cause())
                                    ? Double.valueOf(fit.deviation().max())
                                    : null)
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

    static void describeGiven(Given.Result given, ObjectNode node) {
        node.put("bin", given.bin()).put("reason", given.reason().name()).put("withheld", given.withheld());
    }

    private static @Nullable String shortened(@Nullable String text) {
        return text == null ? null : Markup.name(text, Limits.NAME);
    }
}
