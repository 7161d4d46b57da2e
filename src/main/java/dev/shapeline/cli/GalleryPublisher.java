package dev.shapeline.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.teach.Change;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.Preview;
import dev.shapeline.core.teach.Review;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.client.LineMatching;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.render.text.PreviewText;
import dev.shapeline.support.TerminalText;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of every command that changes a line, and what it prints. */
final class GalleryPublisher {
    @Mixin
    private ClusterOptions line = new ClusterOptions();

    @Option(names = "--note", paramLabel = "TEXT", description = "Why, for the gallery's history.")
    private @Nullable String note;

    @Option(
            names = "--preview",
            description = "Only show what the change would do, to recent parts and to the taught samples.")
    private boolean preview;

    @Option(
            names = "--if-revision",
            paramLabel = "N",
            description = "Change nothing unless the gallery is still at this revision, as previewed.")
    private @Nullable Long base;

    void publish(Plan plan) {
        publish(cluster -> plan, review -> review.change().note());
    }

    /** {@code done} says in a few words what a change has done. */
    void publish(Function<Cluster, Plan> planned, Function<Review, String> done) {
        try (Cluster cluster = line.connect()) {
            MatchSettings settings = LineMatching.of(cluster);
            Plan plan = planned.apply(cluster);
            if (preview) {
                Preview tried = GalleryClient.of(cluster).preview(plan, new Pipeline(settings));
                PreviewText.of(tried, true).forEach(Listing::line);
                tried.review().change().briefWarnings().forEach(Messages::warn);
                System.err.println("Nothing was changed. To apply just this, give --if-revision "
                        + tried.review().base() + " in place of --preview");
            } else {
                GalleryClient.Applied applied =
                        GalleryClient.changeOnce(cluster, plan, settings, base, own -> requireNonNullElse(note, own));
                Review review = applied.preview().review();
                Listing.line(TerminalText.line("Revision " + applied.revision() + ": "
                        + (review.changesNothing() && !plan.replacesAll()
                                ? "the line is like that already"
                                : done.apply(review))));
                PreviewText.of(applied.preview(), false).forEach(System.err::println);
                review.change().briefWarnings().forEach(Messages::warn);
            }
            if (!hasRun(cluster)) {
                Messages.warn("no service has ever run on the line \""
                        + cluster.topics().prefix() + "\": start one, or check --topic-prefix");
            }
        }
    }

    private static boolean hasRun(Cluster cluster) {
        return cluster.topicNames().contains(cluster.topics().matches().name());
    }

    /** For a lesson. */
    static String taught(Review review) {
        Change change = review.change();
        int count = change.taught().size();
        boolean model = change.steps().stream().anyMatch(GalleryEvent.SetModel.class::isInstance);
        return "taught " + (!model ? entries(count) : count == 0 ? "a model" : entries(count) + " and a model");
    }

    static String entries(int count) {
        return count + (count == 1 ? " entry" : " entries");
    }
}
