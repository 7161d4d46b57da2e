package dev.shapeline.line.client;

import dev.shapeline.core.gallery.CameraHistory;
import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.GalleryFold;
import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.PastPart;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.Preview;
import dev.shapeline.core.teach.Review;
import dev.shapeline.line.event.GalleryReader;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.kafka.TopicSetup;
import dev.shapeline.line.registry.RegistryException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/**
 * A line's gallery, for all of a process but its sorting. It follows the log, so that each record is read once however many ask.
 * It is also the only way to change a line: a plan is reviewed, and applied on the revision that was reviewed or not at all.
 * Safe to share between threads. Every method may block, and throws {@link ClusterException} when the brokers do not answer.
 */
public final class GalleryClient implements Cluster.Shared {
    /** A past revision is looked up for every answer, so only this often are the brokers asked whether the log is still the same. */
    private static final Duration TRUSTED = Duration.ofSeconds(1);

    /** Each time that a plan is overtaken, another writer has got through. */
    private static final int ATTEMPTS = 20;

    /** Indexing more entries than this, only to try a change on them, would keep a command waiting for over ten seconds. */
    private static final int MOST_INDEXED = 10_000;

    /** The gallery is no longer the one that a change was reviewed on, and nothing was changed. */
    public static final class StaleException extends RuntimeException {
        private static final long serialVersionUID = 1;

        public StaleException(String why) {
            super(why + ", so nothing was published");
        }
    }

    /** A change, and the revision that holds it. */
    public record Applied(Preview preview, long revision) {}

    private record Followed(Optional<Uuid> topic, GalleryLog log, History history) {}

    private final Cluster cluster;
    private @Nullable Followed followed;
    private @Nullable FewOutlines few;
    private long checked;

    private GalleryClient(Cluster cluster) {
        this.cluster = cluster;
    }

    /** The one client of a connection, which ends with it. */
    public static GalleryClient of(Cluster cluster) {
        return cluster.shared(GalleryClient.class, GalleryClient::new);
    }

    /** See {@link History#latest}. */
    public synchronized GalleryState latest() {
        return history().latest();
    }

    /** See {@link History#at}. */
    public synchronized GalleryState at(long revision) {
        return history().at(revision);
    }

    /** See {@link History#revision}. */
    public synchronized Revision revision(long number) {
        return (followed != null && System.nanoTime() - checked < TRUSTED.toNanos() ? followed.history() : history())
                .revision(number);
    }

    /** See {@link History#doubt}. */
    public synchronized Optional<String> doubt() {
        return history().doubt();
    }

    /** The last so many changes that can be read, oldest first. */
    public synchronized List<GalleryFold.Change> changes(int most) {
        History history = history();
        history.doubt();
        List<GalleryFold.Change> all = history.changes();
        return List.copyOf(all.subList(Math.max(0, all.size() - most), all.size()));
    }

    /** See {@link History#rejected}. */
    public synchronized long rejected() {
        return history().rejected();
    }

    /**
     * Reviews a plan, and tries it on the recent parts and the taught samples. It writes nothing.
     *
     * @param running has the line's settings, and lends whatever it has indexed
     * @throws IllegalArgumentException saying why the change cannot be made
     */
    public Preview preview(Plan plan, Pipeline running) {
        Plan.Line line = line(plan, running.settings());
        return tried(Review.of(plan, line), line.gallery(), running, true);
    }

    /**
     * Applies a change on the revision that it was reviewed on, and returns the revision that holds it.
     *
     * @param note for the history
     * @throws StaleException when that revision is not the latest
     */
    public long apply(Review review, String note) {
        return write(review, note).orElseThrow(() -> new StaleException("the gallery has changed since the preview"));
    }

    /**
     * Reviews a plan and applies it. If another writer gets in between, the plan is reviewed again. One that replaces all is not, since it would
     * undo what that writer has just done.
     *
     * @param onRecentParts whether to try it on those too, where that is quick
     * @param base the only revision that may be changed, if the user has seen a preview
     * @param note turns the plan's note into the history's
     */
    public Applied change(
            Plan plan, MatchSettings settings, boolean onRecentParts, @Nullable Long base, UnaryOperator<String> note) {
        for (int attempt = plan.replacesAll() ? 1 : ATTEMPTS; attempt > 0; attempt--) {
            Plan.Line line = line(plan, settings);
            if (base != null && base != line.gallery().revision()) {
                throw new StaleException(
                        "the gallery is at revision " + line.gallery().revision() + ", and not " + base);
            }
            Review review = Review.of(plan, line);
            Preview preview = onRecentParts
                    ? tried(review, line.gallery(), new Pipeline(settings), false)
                    : Preview.untried(review);
            OptionalLong revision = plan.replacesAll() && doubt().isPresent()
                    ? endDoubt(
                            review.change().after(line.gallery()),
                            note.apply(review.change().note()))
                    : write(review, note.apply(review.change().note()));
            if (revision.isPresent()) {
                return new Applied(preview, revision.getAsLong());
            }
        }
        throw new StaleException("someone else changed the gallery meanwhile");
    }

    /**
     * The same on recent parts, for a process that has no further use for the gallery. Of a large one, it holds only the outlines that
     * the plan needs.
     */
    public static Applied changeOnce(
            Cluster cluster, Plan plan, MatchSettings settings, @Nullable Long base, UnaryOperator<String> note) {
        Optional<Set<String>> names = plan.names();
        if (names.isEmpty()) {
            return of(cluster).change(plan, settings, true, base, note);
        }
        GalleryClient own = new GalleryClient(cluster);
        own.few = new FewOutlines(names.get(), MOST_INDEXED);
        try {
            return own.change(plan, settings, true, base, note);
        } finally {
            own.close();
        }
    }

    /**
     * Puts the gallery in doubt for every reader, because its log has lost records. They are replaced one for one, so that no
     * revision's number is given out twice.
     *
     * @param evidence a sentence for the user
     */
    public void markLost(long records, String evidence) {
        GalleryWriter.fillGap(cluster, records, evidence);
        forget();
    }

    /** The line for a plan. Only one that replaces all may start from a gallery in doubt, of which it meets what can be read. */
    private synchronized Plan.Line line(Plan plan, MatchSettings settings) {
        if (cluster.topicId(cluster.topics().gallery()).isEmpty()) {
            // Only a change that is applied makes the topic: a service that waits for it would start with nothing
            // taught.
            return Plan.Line.of(GalleryState.EMPTY, settings);
        }
        List<Long> revisions = changes(Integer.MAX_VALUE).stream()
                .map(GalleryFold.Change::revision)
                .toList();
        GalleryState gallery = plan.replacesAll()
                ? readableAt(revisions.isEmpty() ? 0 : revisions.get(revisions.size() - 1))
                : latest();
        if (few != null && !few.sufficeFor(gallery.entries())) {
            few = null;
            forget();
            return line(plan, settings);
        }
        return new Plan.Line(gallery, settings, revisions, this::readableAt);
    }

    private synchronized GalleryState readableAt(long revision) {
        return history().readableAt(revision);
    }

    /** The parts that a change is tried on, newest first. */
    public List<PastPart> recent() {
        return PastContours.latest(cluster, this::cameras);
    }

    private synchronized CameraHistory cameras() {
        return cluster.topicId(cluster.topics().gallery()).isEmpty()
                ? new CameraHistory(List.of())
                : history().cameras();
    }

    private Preview tried(Review review, GalleryState now, Pipeline running, boolean inFull) {
        if (review.changesNothing()) {
            return Preview.untried(review);
        }
        List<PastPart> recent = List.of();
        List<String> warnings = new ArrayList<>();
        try {
            recent = recent();
        } catch (ClusterException | RegistryException | KafkaException e) {
            // Whoever may change the gallery need not have the right to read contours.
            warnings.add("the change is not tried on the recent parts: " + e.getMessage());
        }
        if (!inFull
                && !recent.isEmpty()
                && now.entries().size() + review.change().steps().size() > MOST_INDEXED) {
            warnings.add("in a gallery this large, only a preview tries a change on the recent parts");
            recent = List.of();
        }
        return inFull || !recent.isEmpty()
                ? Preview.of(review.warning(warnings), now, running, recent, inFull)
                : Preview.untried(review.warning(warnings));
    }

    private OptionalLong write(Review review, String note) {
        if (review.changesNothing()) {
            return OptionalLong.of(review.base());
        }
        new TopicSetup(cluster).gallery();
        // The batch's own base decides. This only spares the log one that cannot count.
        return latest().revision() == review.base()
                ? revisionOf(GalleryWriter.append(cluster, review.change().steps(), review.base(), note))
                : OptionalLong.empty();
    }

    /** Writes a gallery out whole, which ends a doubt for every reader. Readers disagree on the revision, so it can name no base. */
    private OptionalLong endDoubt(GalleryState wanted, String note) {
        List<GalleryEvent.Step> whole = new ArrayList<>(List.of(new GalleryEvent.Clear()));
        whole.addAll(GalleryState.EMPTY.stepsTo(wanted));
        return revisionOf(GalleryWriter.append(cluster, whole, null, note));
    }

    private OptionalLong revisionOf(String batch) {
        return changes(Integer.MAX_VALUE).stream()
                .filter(change -> batch.equals(change.batch()))
                .mapToLong(GalleryFold.Change::revision)
                .findFirst();
    }

    /** That of the topic as it is now, which may have been deleted and made again. */
    private History history() {
        Optional<Uuid> topic = cluster.topicId(cluster.topics().gallery());
        if (followed == null
                || !followed.topic().equals(topic)
                || followed.history().isOutdated()) {
            forget();
            GalleryLog log = new GalleryLog(cluster);
            GalleryReader events = few == null
                    ? new GalleryReader(cluster.registry())
                    : new GalleryReader(cluster.registry(), few::keep);
            followed = new Followed(topic, log, new History(log, events));
        }
        checked = System.nanoTime();
        return followed.history();
    }

    private synchronized void forget() {
        if (followed != null) {
            followed.log().close();
            followed = null;
        }
    }

    @Override
    public void close() {
        // A question to brokers that are gone must not hold up the end.
        var unused = CompletableFuture.runAsync(this::forget);
    }
}
