package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.core.gallery.GalleryEvent;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.Change;
import dev.shapeline.core.teach.Review;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.embedded.EmbeddedRegistry;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.study.simulate.Conveyor;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Sends generated parts the whole way, from HTTP through the broker and back, so that a shift's first parts meet loaded and
 * compiled code. It runs a line of its own, which shares only the broker with the real one: topics, registry, meters and port
 * are its own, and are gone afterwards. It is for the embedded broker, since it makes and deletes topics.
 */
record Rehearsal(Cluster real, MatchSettings matching, BooleanSupplier needless) {
    private static final Logger LOG = LoggerFactory.getLogger(Rehearsal.class);
    private static final String NAME = "rehearsal";
    private static final String LOOPBACK = "127.0.0.1";

    /** The longest that it may take, beside the time for the parts. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Twice the calls after which the launchers have a method compiled. */
    private static final int PARTS = 100;

    /**
     * Blocks until it is over, and returns how many parts were answered. A fault only cuts it short.
     *
     * @throws CancellationException when {@code lifetime} is closed meanwhile, since the real line is then ending too
     */
    int run(Started lifetime) {
        Duration budget = real.settings().millis(Setting.WARMUP_MS);
        if (budget.isZero() || needless.getAsBoolean()) {
            return 0;
        }
        int answered = run(lifetime.start(Started::new), budget);
        lifetime.requireOpen();
        return answered;
    }

    private int run(Started started, Duration budget) {
        LOG.info("Warming up on a made-up line");
        CompletableFuture.delayedExecutor(budget.plus(PATIENCE).toMillis(), TimeUnit.MILLISECONDS)
                .execute(started::close);
        try (started) {
            started.<AutoCloseable>start(() -> this::deleteTopics);
            Path folder = started.start(() -> Scratch.create(NAME)).folder();
            EmbeddedRegistry registry =
                    started.start(() -> new EmbeddedRegistry(folder.resolve("schemas.json"), LOOPBACK, 0));
            RunningLine line = RunningLine.start(started, settings(folder, registry.url()), matching, null);
            Conveyor belt = new Conveyor(2);
            teach(line.cluster(), belt.gallery());
            int answered = send(belt, line, budget);
            LOG.info("The made-up line has ended after {} parts", answered);
            return answered;
        } catch (IOException | RuntimeException e) {
            LOG.info("The made-up line was cut short: {}", e.getMessage());
            return 0;
        }
    }

    /** Also those that a killed process has left. */
    private void deleteTopics() {
        List<String> topics =
                real.topicNames().stream().filter(Topics::isMadeUp).toList();
        Cluster.get(real.admin().deleteTopics(topics).all(), "cannot delete the made-up line's topics");
    }

    /** They start from the defaults, so that no link to the real plant is opened. */
    private Settings settings(Path folder, String registry) {
        Map<String, String> kafka = new HashMap<>();
        real.settings().under(Settings.KAFKA).forEach((name, value) -> kafka.put(Settings.KAFKA + name, value));
        kafka.remove(Settings.KAFKA + "application.id");
        kafka.put(Settings.KAFKA + "state.dir", folder.resolve("state").toString());
        // Closing a consumer waits for its last fetch.
        kafka.put(Settings.KAFKA + "fetch.max.wait.ms", "50");
        Settings own = Settings.defaults().with(kafka, NAME);
        for (Setting shared : List.of(Setting.BOOTSTRAP_SERVERS, Setting.EXACTLY_ONCE, Setting.ALLOW_UNGUARDED)) {
            own = own.with(shared, real.settings().text(shared), NAME);
        }
        return own.with(Setting.SCHEMA_REGISTRY_URL, registry, NAME)
                .with(Setting.TOPIC_PREFIX, Topics.madeUpPrefix(), NAME)
                .with(Setting.TOPIC_PARTITIONS, 1, NAME)
                .with(Setting.HTTP_PORT, 0, NAME)
                .with(Setting.HTTP_TOKEN, UUID.randomUUID(), NAME)
                .with(Setting.WATCH_ENABLED, false, NAME)
                .with(Setting.DEADLINE_MS, PATIENCE.toMillis(), NAME)
                .with(Setting.WARMUP_MS, 0, NAME);
    }

    private static void teach(Cluster cluster, List<Shape> entries) {
        List<GalleryEvent.Step> steps = new ArrayList<>();
        entries.forEach(entry -> steps.add(new GalleryEvent.Teach(entry)));
        Map<String, Integer> bins =
                entries.stream().map(Shape::labelOrId).distinct().collect(Collectors.toMap(label -> label, label -> 1));
        steps.add(new GalleryEvent.SetRecipe(NAME, new Recipe(bins, Recipe.UNNUMBERED)));
        steps.add(new GalleryEvent.UseRecipe(NAME, null));
        GalleryClient.of(cluster)
                .apply(new Review(0, new Change(NAME, steps, List.of()), List.of(), List.of(), List.of()), NAME);
    }

    private int send(Conveyor belt, RunningLine line, Duration budget) throws IOException {
        URI route = URI.create(line.page() + "/parts");
        String token = line.cluster().settings().text(Setting.HTTP_TOKEN);
        long start = System.nanoTime();
        int sent = 0;
        for (;
                sent < PARTS && !needless.getAsBoolean() && (sent == 0 || System.nanoTime() - start < budget.toNanos());
                sent++) {
            HttpURLConnection request = (HttpURLConnection) route.toURL().openConnection(Proxy.NO_PROXY);
            request.setReadTimeout((int) PATIENCE.toMillis());
            request.setRequestProperty("Content-Type", "application/json");
            request.setRequestProperty("Authorization", "Bearer " + token);
            request.setDoOutput(true);
            request.getOutputStream().write(ShapeJson.line(belt.next().shape()).getBytes(UTF_8));
            try (InputStream reply = request.getInputStream()) {
                reply.readAllBytes();
            }
        }
        return sent;
    }
}
