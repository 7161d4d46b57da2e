package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.inspect.Template;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.shape.Boundary;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Silhouette;
import dev.shapeline.core.teach.LimitChanges;
import dev.shapeline.render.svg.Overlay;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;

/** One revision of the gallery, shown a page at a time, with what each entry catches. */
record GalleryPages(long revision, Gallery gallery, BiConsumer<Specimen, ObjectNode> tile) {
    static final int PAGE = 12;

    private static final int MOST_LABELS = 20;
    private static final int MOST_BINS = 200;

    static GalleryPages of(Pipeline pipeline) {
        return new GalleryPages(pipeline.revision(), pipeline.gallery(), (entry, tile) -> {
            Template template = pipeline.template(entry);
            entry(entry.shape().withTeaching(template.held()), tile.put("unreached", template.escapesChecks()));
            pipeline.sensitivity(entry).ifPresent(limits -> tile.put("catches", limits.text()));
        });
    }

    void describe(ObjectNode node) {
        node.put("revision", revision).put("entries", gallery.entries().size()).put("model", gallery.model() != null);
        node.put(
                "unscaled",
                gallery.entries().stream().anyMatch(entry -> entry.unit().isInPixels()));
        new TreeSet<>(gallery.cameras().keySet()).forEach(node.putArray("cameras")::add);
        gallery.recipes().inUse().forEach(node.putObject("inUse")::put);
    }

    /** Writes the first few labels that contain a text. */
    void labels(String text, ArrayNode labels) {
        String wanted = folded(text.strip());
        gallery.entries().stream()
                .map(Specimen::label)
                .filter(label -> folded(label).contains(wanted))
                .distinct()
                .limit(MOST_LABELS)
                .forEach(labels::add);
    }

    /** Writes the recipes, and the cameras that can have one of their own. */
    void recipes(ObjectNode node) {
        Recipes recipes = gallery.recipes();
        Set<String> cameras = new TreeSet<>(gallery.cameras().keySet());
        cameras.addAll(recipes.inUse().keySet());
        cameras.remove(Recipes.LINE);
        cameras.forEach(node.putArray("cameras")::add);
        ArrayNode all = node.putArray("recipes");
        recipes.all().forEach((name, recipe) -> {
            ObjectNode one = all.addObject()
                    .put("name", name)
                    .put("labels", recipe.bins().size());
            recipes.users(name).forEach(one.putArray("usedBy")::add);
            ArrayNode bins = one.putArray("bins");
            recipe.bins().entrySet().stream()
                    .limit(MOST_BINS)
                    .forEach(bin -> bins.addObject().put("label", bin.getKey()).put("bin", bin.getValue()));
        });
    }

    /** Writes one page, from 0, of the entries whose id or label contains the text; past the end, the last page. */
    void search(String text, int page, ObjectNode node) {
        String wanted = folded(text.strip());
        List<Specimen> found = wanted.isEmpty()
                ? gallery.entries()
                : gallery.entries().stream()
                        .filter(entry -> folded(entry.id()).contains(wanted)
                                || folded(entry.label()).contains(wanted))
                        .toList();
        int pages = Math.max(1, (found.size() + PAGE - 1) / PAGE);
        int shown = Math.max(0, Math.min(page, pages - 1));
        ArrayNode entries = node.put("found", found.size())
                .put("page", shown)
                .put("pages", pages)
                .putArray("entries");
        for (Specimen entry : found.subList(shown * PAGE, Math.min(found.size(), (shown + 1) * PAGE))) {
            tile.accept(entry, entries.addObject());
        }
    }

    /** Writes an entry with its picture, what it is held to, and its size, by which a wrong scale shows. */
    static void entry(Shape shape, ObjectNode node) {
        node.put("id", shape.id())
                .put("label", shape.labelOrId())
                .put("tolerance", shape.teaching().tolerance())
                .put("percent", shape.teaching().tolerancePercent())
                .put("anySize", shape.teaching().anySize())
                .put("rejectFlipped", shape.teaching().rejectFlipped())
                .put("flippedLabel", shape.teaching().flippedLabel())
                .put("view", shape.teaching().view())
                .put("zones", shape.teaching().zones().size())
                .put("picked", shape.teaching().pickPoint() != null)
                .put("unit", LimitChanges.unit(shape))
                .put("picture", Overlay.taught(shape));
        ArrayNode measures = node.putArray("measures");
        shape.teaching()
                .measures()
                .forEach(measure -> measures.addObject()
                        .put("name", measure.name())
                        .put("limits", LimitChanges.limits(measure, shape)));
        if (shape.mmPerUnit() != null) {
            Boundary boundary = new Boundary(Silhouette.of(shape));
            node.put("across", shape.mmPerUnit() * boundary.radius() * boundary.diameter());
        }
    }

    /** Whatever its case, and however its accents are encoded. */
    private static String folded(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
