package dev.shapeline.core.teach;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.Hindsight;
import dev.shapeline.core.match.PastPart;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.shape.Shape;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/**
 * A reviewed change, tried on parts.
 *
 * @param recent the parts that have passed lately
 * @param samples taught samples as parts
 */
public record Preview(Review review, Differences recent, Differences samples) {
    /** For each of the two comparisons. */
    private static final Duration TIME = Duration.ofSeconds(8);

    /** One that has been tried on nothing. */
    public static Preview untried(Review review) {
        return new Preview(review, Differences.NONE, Differences.NONE);
    }

    /**
     * Decides parts with and without a change.
     *
     * @param now the gallery that was reviewed
     * @param running has the line's settings, and lends whatever it has indexed
     */
    public static Preview of(
            Review review, GalleryState now, Pipeline running, List<PastPart> recent, boolean onSamples) {
        List<String> leftOut = new CopyOnWriteArrayList<>();
        GalleryIndexer indexer = new GalleryIndexer(running, leftOut::add);
        Pipeline before = indexer.index(now);
        leftOut.clear();
        Pipeline after = indexer.index(review.change().after(now));
        List<Shape> samples =
                onSamples ? SampleParts.of(review.change(), before.gallery(), after.gallery()) : List.of();
        Hindsight was = new Hindsight(before, Set.of());
        Hindsight is = new Hindsight(
                after,
                review.change()
                        .steps(GalleryEvent.SetCamera.class)
                        .map(GalleryEvent.SetCamera::name)
                        .collect(Collectors.toSet()));
        return new Preview(
                review.warning(leftOut),
                Differences.of(recent, was, is, TIME),
                Differences.of(
                        samples.stream()
                                .map(sample -> new PastPart(sample, null))
                                .toList(),
                        was,
                        is,
                        TIME));
    }
}
