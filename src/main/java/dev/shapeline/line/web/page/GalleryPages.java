package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.render.svg.Overlay;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;

/** One revision of the gallery, shown a page at a time. */
record GalleryPages(long revision, Gallery gallery) {
    static final int PAGE = 12;

    void describe(ObjectNode node) {
        node.put("revision", revision).put("entries", gallery.entries().size()).put("model", gallery.model() != null);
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
            Shape shape = entry.shape();
            entries.addObject()
                    .put("id", entry.id())
                    .put("label", entry.label())
                    .put("tolerance", shape.teaching().tolerance())
                    .put("unit", Overlay.unit(shape))
                    .put("picture", Overlay.taught(shape));
        }
    }

    /** Whatever its case, and however its accents are encoded. */
    private static String folded(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
