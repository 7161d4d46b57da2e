package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.UnusableShapeException;
import dev.shapeline.core.teach.Differences;
import dev.shapeline.core.teach.Effect;
import dev.shapeline.core.teach.Preview;
import dev.shapeline.core.teach.Review;
import dev.shapeline.line.web.page.change.Previews;
import dev.shapeline.line.web.page.change.TeachingForm;
import dev.shapeline.render.svg.Markup;
import dev.shapeline.render.svg.Overlay;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A preview as the page shows it, cut to what an operator can take in. */
final class PreviewJson {
    private static final int MOST_ENTRIES = 10;

    /** Of each effect, so that no number of one kind hides another. */
    private static final int MOST_MOVES = 12;

    private final LongNames names;

    private PreviewJson(LongNames names) {
        this.names = names;
    }

    /** {@code now} is the gallery that it would change. */
    static void write(Previews.Shown shown, Gallery now, ObjectNode node) {
        Stream<Shape> entries = Stream.concat(
                now.entries().stream().map(Specimen::shape), shown.preview().review().change().taught().stream());
        new PreviewJson(new LongNames(entries)).write(shown.preview(), node.put("key", shown.key()));
    }

    private void write(Preview preview, ObjectNode node) {
        Review review = preview.review();
        entries(review.change().taught(), node.putObject("taught"));
        entries(review.removed(), node.putObject("removed"));
        sentences(review.losses(), node.putArray("losses"));
        sentences(review.facts(), node.putArray("facts"));
        sentences(
                review.change().briefWarnings().stream()
                        .map(TeachingForm::inItsWords)
                        .toList(),
                node.putArray("warnings"));
        comparison(preview.recent(), node.putObject("recent"));
        comparison(preview.samples(), node.putObject("samples"));
    }

    private void sentences(List<String> all, ArrayNode node) {
        all.stream().map(names::in).forEach(node::add);
    }

    private void entries(List<Shape> all, ObjectNode node) {
        ArrayNode entries = node.put("inAll", all.size()).putArray("entries");
        for (Shape entry : all.subList(0, Math.min(all.size(), MOST_ENTRIES))) {
            try {
                ObjectNode one = node.objectNode();
                GalleryPages.entry(entry, one);
                entries.add(one.put("id", names.in(entry.id())).put("label", names.in(entry.labelOrId())));
            } catch (UnusableShapeException noPicture) {
                // Another program may have written it to the log. It is still named and counted.
            }
        }
    }

    private void comparison(Differences comparison, ObjectNode node) {
        ArrayNode moves = node.put("available", comparison.available())
                .put("compared", comparison.compared())
                .put("changed", comparison.changed())
                .putArray("moves");
        ObjectNode unlisted = node.putObject("unlisted");
        Map<Effect, Integer> listed = new EnumMap<>(Effect.class);
        comparison.moves().forEach(move -> {
            if (listed.merge(move.effect(), 1, Integer::sum) > MOST_MOVES) {
                unlisted.put(
                        move.effect().name(),
                        unlisted.path(move.effect().name()).asInt() + move.count());
                return;
            }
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

    private void outcome(Effect.Outcome outcome, ObjectNode node) {
        node.put("verdict", outcome.verdict().name())
                .put("label", outcome.label() == null ? null : names.in(outcome.label()))
                .put("binned", outcome.binned())
                .put("bin", outcome.bin());
    }
}
