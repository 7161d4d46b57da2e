package dev.shapeline.study.replay;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.GalleryIndexer;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.Review;
import dev.shapeline.line.client.History;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A gallery to replay with: a published one, with changes that are not published. These follow the rules that they would on the line.
 *
 * @param revision null for the newest
 * @param afresh whether its entries and model are set aside first. Its cameras, recipes and stations always stay
 */
public record CandidateGallery(@Nullable Long revision, boolean afresh, List<Plan> plans) {
    /** The labels that the line sorts without these changes: at the chosen revision, and at the newest. */
    public Set<String> labelsInUse(History log) {
        Set<String> labels =
                new HashSet<>(revision == null ? Set.of() : log.at(revision).labels());
        labels.addAll(log.doubt().isEmpty() ? log.latest().labels() : Set.of());
        return labels;
    }

    /** {@code warnings} hears of what may be a mistake in a plan, and of what cannot be used. */
    public Pipeline pipeline(History log, MatchSettings settings, Consumer<String> warnings) {
        GalleryState published = revision == null ? log.latest() : log.at(revision);
        GalleryState state = afresh
                ? new GalleryState(
                        Pipeline.UNPUBLISHED,
                        List.of(),
                        null,
                        published.cameras(),
                        published.recipes(),
                        published.stations())
                : published;
        for (Plan plan : plans) {
            Review review = Review.of(plan, Plan.Line.of(state, settings));
            review.change().warnings().forEach(warnings);
            state = review.changesNothing() ? state : review.change().after(state);
        }
        return new GalleryIndexer(settings, warnings).index(state);
    }
}
