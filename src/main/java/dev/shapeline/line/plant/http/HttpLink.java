package dev.shapeline.line.plant.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.core.descriptor.Specimen;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.shape.Tracing;
import dev.shapeline.input.Upload;
import dev.shapeline.input.source.InputException;
import dev.shapeline.line.client.LineClient;
import dev.shapeline.line.client.Outcome;
import dev.shapeline.line.client.Outcomes;
import dev.shapeline.line.client.Sender;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.plant.link.Link;
import dev.shapeline.line.plant.link.LinkMeters;
import dev.shapeline.line.service.Service;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.web.Access;
import dev.shapeline.line.web.Uploads;
import dev.shapeline.render.json.AnswerJson;
import dev.shapeline.support.PlainJson;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** {@code POST /parts}, and the description of all routes. A part goes through the topics like any other. */
public final class HttpLink implements Link {
    private static final Logger LOG = LoggerFactory.getLogger(HttpLink.class);
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Photos are traced a few at a time, so a longer queue would only make every answer late. */
    private static final int MOST_PHOTOS = 8;

    private final Service service;

    private final Uploads uploads;
    private final Semaphore photos = new Semaphore(MOST_PHOTOS);

    /** The entries that say how they were traced, so that no photo waits for a search of a large gallery. */
    private final LoadingCache<Pipeline, List<Shape>> traced = Caffeine.newBuilder()
            .weakKeys()
            .build(pipeline -> pipeline.gallery().entries().stream()
                    .map(Specimen::shape)
                    .filter(entry -> entry.teaching().tracing() != null)
                    .toList());

    private final Sender sender;
    private final Outcomes outcomes;
    private final LinkMeters meters;

    public HttpLink(LineClient line, LinkMeters meters, Service service, Uploads uploads) {
        this.meters = meters;
        this.service = service;
        this.uploads = uploads;
        outcomes = line.outcomes();
        sender = line.sender();
        if (!line.cluster().settings().millis(Setting.WARMUP_MS).isZero()) {
            try {
                PhotoWarmUp.run().forEach(sender::warmUp);
                sender.begin();
            } catch (RuntimeException | LinkageError e) {
                // A line that is sent only outlines needs no image decoder.
                LOG.warn("The warm-up for photos was cut short: {}", e.toString());
            }
        }
    }

    /** {@code link} gives null until there is one. */
    public static void mount(RoutesConfig routes, Access access, Supplier<@Nullable HttpLink> link) {
        routes.post("/parts", request -> {
            access.require(request);
            Optional.ofNullable(link.get())
                    .orElseThrow(() -> notSorting("starting"))
                    .post(request);
        });
        routes.get(
                "/openapi.json",
                request -> request.contentType(ContentType.APPLICATION_JSON).result(description()));
    }

    @Override
    public Optional<String> trouble() {
        return outcomes.fault();
    }

    /** The routes end with their server. */
    @Override
    public void close() {}

    private static byte[] description() throws IOException {
        return PlainJson.MAPPER.writeValueAsBytes(
                new YAMLMapper().readTree(IOUtils.resourceToByteArray("/dev/shapeline/line/plant/http/openapi.yaml")));
    }

    private void post(Context request) throws IOException {
        String type = requireNonNullElse(request.contentType(), "").toLowerCase(Locale.ROOT);
        boolean photo = type.startsWith("image/");
        if (!photo && !type.matches("application/json *(;.*)?")) {
            throw refusal(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE,
                    "the Content-Type must be application/json for a shape record, or image/* for a photo");
        }
        String tag = UUID.randomUUID().toString();
        Runnable answered = meters.asking();
        try {
            PartRequest part = PartRequest.of(request.queryParamMap(), tag, meters.arrival());
            uploads.with(request, photo ? Uploads.LARGEST : Upload.LARGEST_RECORD, body -> {
                service.notSorting().ifPresent(why -> {
                    throw notSorting(why);
                });
                Sender.Sending sending = sender.begin(tag);
                List<Contour> contours = photo ? trace(request, part, body, sending.minRevision()) : part.record(body);
                request.contentType(ContentType.APPLICATION_JSON).result(reply(ask(sending, contours)));
            });
        } catch (InputException e) {
            throw refusal(
                    e.kind() == InputException.Kind.TOO_LARGE ? HttpStatus.CONTENT_TOO_LARGE : HttpStatus.BAD_REQUEST,
                    e.getMessage());
        } catch (ClusterException | CancellationException e) {
            throw refusal(HttpStatus.SERVICE_UNAVAILABLE, e.getMessage());
        } finally {
            answered.run();
        }
    }

    private static HttpResponseException notSorting(String why) {
        return refusal(HttpStatus.SERVICE_UNAVAILABLE, "the line is not sorting: " + why);
    }

    private List<Contour> trace(Context request, PartRequest part, byte[] body, long revision) {
        if (!photos.tryAcquire()) {
            throw Uploads.busy(request, MOST_PHOTOS + " photos are being traced");
        }
        try {
            PhotoSettings tracing = Optional.ofNullable(part.camera())
                    .flatMap(name -> service.pipeline(revision)
                            .map(pipeline -> pipeline.gallery().cameras().get(name)))
                    .map(camera -> camera.calibration().photo())
                    .orElse(PhotoSettings.AUTOMATIC);
            List<Shape> entries = service.pipeline(revision).map(traced::get).orElse(List.of());
            return part.photo(body, tracing, Tracing.of(entries, part.camera()));
        } finally {
            photos.release();
        }
    }

    private List<Outcome> ask(Sender.Sending sending, List<Contour> contours) {
        List<Integer> all = IntStream.range(0, contours.size()).boxed().toList();
        CompletableFuture<List<Outcome>> expected = outcomes.expect(sending, all, PATIENCE);
        all.forEach(i -> sending.send(contours.get(i), i));
        sending.flush();
        try {
            return expected.join();
        } catch (CompletionException timeout) {
            throw refusal(
                    HttpStatus.GATEWAY_TIMEOUT, "no answer within " + PATIENCE.toSeconds() + " s: turn the part away");
        }
    }

    private String reply(List<Outcome> all) {
        long now = System.currentTimeMillis();
        StringJoiner array = new StringJoiner(",", "[", "]\n");
        for (Outcome outcome : all) {
            Decision decision = outcome.decision(now);
            // One view of a part tells no gate anything.
            if (outcome.event() == null || outcome.event().viewOf() == null) {
                meters.sent(decision);
            }
            array.add(json(outcome.event(), decision));
        }
        return array.toString();
    }

    private static String json(@Nullable MatchEvent event, Decision decision) {
        if (event == null) {
            return PlainJson.text(decision);
        }
        Map<String, Object> extras = new HashMap<>(event.extras());
        extras.put("late", decision.late());
        return AnswerJson.text(event.answer().in(decision.recipe(), decision.bin()), extras);
    }

    private static HttpResponseException refusal(HttpStatus status, @Nullable String message) {
        return new HttpResponseException(status.getCode(), String.valueOf(message));
    }
}
