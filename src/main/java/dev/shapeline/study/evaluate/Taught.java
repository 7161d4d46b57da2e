package dev.shapeline.study.evaluate;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Shape;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The bins and entries of one gallery, for judging its answers. Safe to share between threads. */
public final class Taught {
    private final Set<String> bins = new HashSet<>();
    private final Map<String, Shape> entries = new HashMap<>();

    public Taught(Gallery gallery) {
        for (Specimen entry : gallery.entries()) {
            entries.put(entry.id(), entry.shape());
            bins.add(entry.label());
            String flipped = entry.shape().teaching().flippedLabel();
            if (flipped != null) {
                bins.add(flipped);
            }
        }
    }

    public Observation observe(Shape query, String truth, Answer answer) {
        Shape first = answer.candidates().isEmpty()
                ? null
                : entries.get(answer.candidates().get(0).entryId());
        return new Observation(query, truth, bins.contains(truth), answer, first);
    }
}
