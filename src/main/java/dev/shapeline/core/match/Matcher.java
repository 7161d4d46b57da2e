package dev.shapeline.core.match;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.descriptor.Descriptor;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.geometry.Silhouette;
import dev.shapeline.core.geometry.UnusableShapeException;

/**
 * The one decision that the service, {@code match} and {@code replay} share. Every method is a pure function of its
 * arguments, never blocks, and may be called from any thread.
 */
public final class Matcher {
    private final MatchSettings settings;
    private final Descriptor descriptor;

    public Matcher(MatchSettings settings) {
        this.settings = settings;
        this.descriptor = new Descriptor(settings.descriptor());
    }

    public MatchSettings settings() {
        return settings;
    }

    /**
     * Derives a gallery entry.
     *
     * @throws UnusableShapeException when the shape cannot be taught
     */
    public Specimen teach(Shape shape) {
        Silhouette silhouette = Silhouette.of(shape);
        return new Specimen(shape, silhouette, descriptor.spectrum(descriptor.sample(silhouette), silhouette));
    }

    /** Indexes entries that came from {@link #teach}. */
    public Snapshot snapshot(Gallery gallery) {
        return new Snapshot(gallery, Indexes.of(settings, gallery));
    }

    /** Indexes a changed gallery, at a cost that falls with the number of entries it shares with the previous one. */
    public Snapshot snapshot(Gallery gallery, Snapshot previous) {
        return new Snapshot(gallery, previous.index().reindex(gallery));
    }

    /** The first stage: cleans and resamples. */
    public Query resample(Shape shape) {
        try {
            Silhouette silhouette = Silhouette.of(shape);
            return new Query.Sampled(shape, silhouette, descriptor.sample(silhouette));
        } catch (UnusableShapeException e) {
            return new Query.Unusable(shape.id(), String.valueOf(e.getMessage()));
        }
    }

    /** The second stage: computes the descriptor, unless the query has one or is unusable. */
    public Query describe(Query query) {
        return query instanceof Query.Sampled sampled
                ? new Query.Described(new Specimen(
                        sampled.shape(),
                        sampled.silhouette(),
                        descriptor.spectrum(sampled.samples(), sampled.silhouette())))
                : query;
    }

    /** The last stage: decides. */
    public Answer match(Query query, Snapshot snapshot) {
        if (query instanceof Query.Unusable unusable) {
            return Answer.refusal(unusable.id(), Verdict.INVALID, unusable.reason());
        }
        Specimen specimen = ((Query.Described) describe(query)).specimen();
        if (snapshot.gallery().entries().isEmpty()) {
            return Answer.refusal(specimen.id(), Verdict.UNKNOWN, "the gallery is empty: teach a part first");
        }
        return snapshot.index().match(specimen, settings.top());
    }

    /** All three stages. */
    public Answer match(Shape shape, Snapshot snapshot) {
        return match(resample(shape), snapshot);
    }
}
