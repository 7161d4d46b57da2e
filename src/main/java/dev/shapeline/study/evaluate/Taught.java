package dev.shapeline.study.evaluate;

import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.inspect.FlipRule;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.answer.Answer;
import java.util.HashSet;
import java.util.Set;

/** The bins of one gallery, for judging its answers. Safe to share between threads. */
public final class Taught {
    private final Set<String> bins = new HashSet<>();
    private final Gallery gallery;

    public Taught(Gallery gallery) {
        this.gallery = gallery;
        for (Specimen entry : gallery.entries()) {
            bins.add(entry.label());
            bins.add(FlipRule.label(entry.shape(), true));
        }
    }

    /** The answer is the one that the pipeline, which has this gallery, gave to the query. */
    public Observation observe(Pipeline pipeline, Shape query, String truth, Answer answer) {
        return new Observation(
                query,
                truth,
                bins.contains(truth),
                answer,
                answer.firstEntry(gallery),
                query.camera() == null ? null : gallery.cameras().get(query.camera()),
                Sweep.cautionsPassed(pipeline, query, answer));
    }
}
