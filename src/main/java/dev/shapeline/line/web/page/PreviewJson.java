package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.web.page.change.Differences;
import dev.shapeline.line.web.page.change.Effect;
import dev.shapeline.line.web.page.change.Previews;
import dev.shapeline.render.svg.Markup;
import dev.shapeline.render.svg.Overlay;
import java.util.List;

/** A preview as the page shows it, cut to what an operator can take in. */
final class PreviewJson {
    private static final int MOST_ENTRIES = 10;
    private static final int MOST_WARNINGS = 10;
    private static final int MOST_MOVES = 20;

    private PreviewJson() {}

    static void write(Previews.Preview preview, ObjectNode node) {
        List<Shape> taught = preview.change().taught();
        ArrayNode entries = node.put("key", preview.key())
                .put("entriesInAll", taught.size())
                .putArray("entries");
        taught.stream().limit(MOST_ENTRIES).forEach(entry -> GalleryPages.entry(entry, entries.addObject()));
        List<String> warnings = preview.change().warnings();
        warnings.stream()
                .limit(MOST_WARNINGS)
                .forEach(node.put("warningsInAll", warnings.size()).putArray("warnings")::add);
        comparison(preview.recent(), node.putObject("recent"));
        comparison(preview.samples(), node.putObject("samples"));
    }

    private static void comparison(Differences comparison, ObjectNode node) {
        ArrayNode moves = node.put("available", comparison.available())
                .put("compared", comparison.compared())
                .put(
                        "changed",
                        comparison.moves().stream()
                                .mapToInt(Differences.Move::count)
                                .sum())
                .putArray("moves");
        comparison.moves().stream().limit(MOST_MOVES).forEach(move -> {
            ObjectNode one =
                    moves.addObject().put("effect", move.effect().name()).put("count", move.count());
            outcome(move.before(), one.putObject("before"));
            outcome(move.after(), one.putObject("after"));
            ArrayNode examples = one.putArray("examples");
            move.examples()
                    .forEach(part -> examples.addObject()
                            .put("id", Markup.name(part.query().id(), Limits.NAME))
                            .put("picture", Overlay.bare(part.query(), part.answer(), part.entry())));
        });
    }

    private static void outcome(Effect.Outcome outcome, ObjectNode node) {
        node.put("verdict", outcome.verdict().name())
                .put("label", outcome.label())
                .put("binned", outcome.binned())
                .put("bin", outcome.bin());
    }
}
