package dev.shapeline.api;

import dev.shapeline.core.gallery.GalleryState;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.client.LineMatching;
import dev.shapeline.line.client.Outcome;
import dev.shapeline.line.client.Outcomes;
import dev.shapeline.line.client.PartWait;
import dev.shapeline.line.client.Sender;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.registry.RegistryException;
import dev.shapeline.line.settings.Setting;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A connection to a running line: it sends, waits, teaches and follows. Threads may share one.
 *
 * <pre>{@code
 * try (LineClient client = LineClient.connect(line)) {
 *     client.apply(Lesson.of(Path.of("drawings")));
 *     Decision decision = client.sort(outline);
 *     gate.open(decision.bin());
 * }
 * }</pre>
 *
 * <p>Drive a gate by {@code sort} or by {@link #follow}, and not by both: a follower gets every part of the line, also
 * those that somebody waits for.
 */
public final class LineClient implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LineClient.class);

    private final Line line;
    private final Cluster cluster;
    private final dev.shapeline.line.client.LineClient shared;
    private final List<Outcomes> followers = new CopyOnWriteArrayList<>();

    /** Asks the brokers on behalf of {@code sort}, whose caller cannot wait for them. Its thread ends when it is idle. */
    private final Executor asking =
            new ThreadPoolExecutor(0, 1, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                Thread thread = new Thread(task, "shapeline-client");
                thread.setDaemon(true);
                return thread;
            });

    private volatile boolean closed;

    private LineClient(Line line) {
        this.line = line;
        cluster = line.brokers.connect();
        shared = new dev.shapeline.line.client.LineClient(cluster);
        try {
            // This takes longer than a part can wait.
            shared.sender().begin();
            shared.outcomes();
        } catch (ClusterException | RegistryException | KafkaException e) {
            LOG.debug("{} cannot sort yet, and may still be taught. The first part tries again", line, e);
        }
    }

    /**
     * {@return a client, which the caller closes}
     *
     * @param line whose broker must answer within {@code connect.timeout.ms}
     */
    public static LineClient connect(Line line) {
        return LineException.during(() -> new LineClient(line));
    }

    /**
     * Changes the line, as one revision of its gallery.
     *
     * @param change such as a {@link Lesson}
     * @return what it has done
     * @throws IllegalArgumentException saying why it is refused
     */
    public Change.Applied apply(Change change) {
        requireOpen();
        GalleryClient.Applied applied = LineException.during(() ->
                GalleryClient.of(cluster).change(change.plan, LineMatching.of(cluster), false, null, note -> note));
        return new Change.Applied(applied.revision(), applied.preview().review());
    }

    /**
     * Sends outlines, and returns once the broker has them.
     *
     * @param outlines in the order in which they were seen
     */
    public void send(Outline... outlines) {
        send(contours(outlines));
    }

    /**
     * Traces a photo and sends its outlines, and returns once the broker has them.
     *
     * @param photo a triggered one, or a frame
     */
    public void send(Photo photo) {
        send(contours(GalleryClient.of(cluster)::latest, photo));
    }

    private void send(List<Contour> contours) {
        LineException.during(() -> {
            Sender.Sending sending = shared.sender().begin();
            IntStream.range(0, contours.size()).forEach(i -> sending.send(contours.get(i), i));
            sending.flush();
            return sending;
        });
    }

    /**
     * Sends one part, and waits for its decision.
     *
     * @param outline the part, or its view from one camera of a station
     * @param otherViews from the station's other cameras, unless others send those
     * @return the decision on the whole part
     * @throws LineException when there is none within the line's deadline
     * @throws IllegalArgumentException when the line takes the views for several parts
     */
    public Decision sort(Outline outline, Outline... otherViews) {
        List<Decision> decisions = sort(contours(
                Stream.concat(Stream.of(outline), Stream.of(otherViews)).toArray(Outline[]::new)));
        if (decisions.size() != 1) {
            throw new IllegalArgumentException("the line took these views for " + decisions.size()
                    + " parts: they need one trigger, and cameras of one station");
        }
        return decisions.get(0);
    }

    /**
     * Traces photos and sends their outlines, and waits for the decisions.
     *
     * @param photos one, or one from each camera of a station
     * @return a decision for each part, in the order of the outlines
     * @throws LineException when one is missing at the line's deadline
     */
    public List<Decision> sort(Photo... photos) {
        return sort(contours(
                () -> PartWait.within(
                        deadline(), CompletableFuture.supplyAsync(GalleryClient.of(cluster)::latest, asking)),
                photos));
    }

    private List<Decision> sort(List<Contour> contours) {
        if (contours.stream().anyMatch(contour -> contour.shape().capture().isFrame())) {
            throw new IllegalArgumentException(
                    "a frame's parts are decided from later frames too: use send and follow");
        }
        return LineException.during(() -> PartWait.of(shared, contours, deadline(), asking)).stream()
                .map(this::decision)
                .toList();
    }

    /**
     * Hands over a decision for each part of the whole line, from now until this client is closed. A repeat is dropped.
     * A part that was sent before this call, or before a fault of the connection, is late.
     *
     * @param listener is called on a thread of its own, with one decision at a time. While it is busy, decisions wait in
     *     Kafka and grow old. What it throws is logged, and it gets the next decision
     */
    public synchronized void follow(Consumer<Decision> listener) {
        requireOpen();
        Outcomes outcomes = LineException.during(() -> new Outcomes(cluster));
        followers.add(outcomes);
        outcomes.listen(new Outcomes.Listener() {
            @Override
            public void add(Outcome outcome) {
                try {
                    listener.accept(decision(outcome));
                } catch (RuntimeException | AssertionError e) {
                    LOG.error("A follower of {} has failed on a decision", line, e);
                }
            }

            @Override
            public void tick() {}
        });
    }

    /** {@return why a follower gets no decisions at present} It goes on by itself once the line is back. */
    public Optional<String> trouble() {
        return followers.stream().flatMap(follower -> follower.fault().stream()).findFirst();
    }

    private Duration deadline() {
        return line.settings.millis(Setting.DEADLINE_MS);
    }

    private Decision decision(Outcome outcome) {
        return new Decision(outcome, line.brokers.clock());
    }

    private List<Contour> contours(Outline... outlines) {
        requireOpen();
        Instant now = line.brokers.clock().instant();
        return Stream.of(outlines).map(outline -> outline.sentAt(now)).toList();
    }

    private List<Contour> contours(Supplier<GalleryState> latest, Photo... photos) {
        requireOpen();
        Instant now = line.brokers.clock().instant();
        return LineException.during(() -> {
            GalleryState gallery = latest.get();
            return Stream.of(photos)
                    .flatMap(photo -> photo.trace(gallery, now).stream())
                    .toList();
        });
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("the client is closed");
        }
    }

    /** Ends the connection and its followers. */
    @Override
    public synchronized void close() {
        closed = true;
        followers.forEach(Outcomes::close);
        shared.close();
        cluster.close();
    }
}
