package dev.shapeline.line.plant.plc;

import dev.shapeline.core.gallery.Recipes;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.core.teach.Review;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.service.Service;
import dev.shapeline.support.TerminalText;
import java.util.Map;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/**
 * The recipes that this instance decides with, and the way to put one in use.
 *
 * @param protocol named in the gallery's history
 */
record LineRecipes(Cluster cluster, Service service, String protocol) {
    Recipes now() {
        return service.pipeline().map(pipeline -> pipeline.gallery().recipes()).orElse(Recipes.NONE);
    }

    /** Returns once this instance decides with the recipe. */
    void use(String recipe) {
        MatchSettings matching = service.pipeline()
                .map(Pipeline::settings)
                .orElseGet(() -> cluster.settings().matching(Map.of()));
        GalleryClient.Applied applied = GalleryClient.of(cluster)
                .change(RecipePlans.use(recipe, null), matching, false, null, note -> note + ", by " + protocol);
        // A PLC cannot be shown the review, so the log has it.
        Review review = applied.preview().review();
        Stream.concat(review.losses().stream(), review.change().warnings().stream())
                .forEach(said ->
                        LoggerFactory.getLogger(Changeover.class).info("Changeover: {}", TerminalText.line(said)));
        if (service.pipeline(applied.revision()).isEmpty()) {
            throw new ClusterException("it is written, but has not reached this instance");
        }
    }
}
