package dev.shapeline.line.plant.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.shapeline.core.camera.PhotoSettings;
import dev.shapeline.input.Upload;
import dev.shapeline.input.source.InputException;
import dev.shapeline.line.client.Intake;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.plant.gate.LinkMeters;
import dev.shapeline.line.plant.gate.Outcome;
import dev.shapeline.line.plant.gate.Replies;
import dev.shapeline.line.service.Service;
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
import java.time.Instant;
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
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** {@code POST /parts}, and the description of all routes. A part goes through the topics like any other. */
public final class PartRoutes {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Photos are traced a few at a time, so a longer queue would only make every answer late. */
    private static final int MOST_PHOTOS = 8;

    private final Service service;
    private final Access access;
    private final Uploads uploads;
    private final Semaphore photos = new Semaphore(MOST_PHOTOS);
    private volatile @Nullable Line line;

    private record Line(Intake intake, Replies replies, LinkMeters meters) {}

    public PartRoutes(Service service, Access access, Uploads uploads) {
        this.service = service;
        this.access = access;
        this.uploads = uploads;
    }

    public void mount(RoutesConfig routes) {
        routes.post("/parts", this::post);
        routes.get(
                "/openapi.json",
                request -> request.contentType(ContentType.APPLICATION_JSON).result(description()));
    }

    /** From now on, parts are taken. */
    public void open(Intake intake, Replies replies) {
        line = new Line(intake, replies, new LinkMeters(service.meters(), "http"));
    }

    private static byte[] description() throws IOException {
        return PlainJson.MAPPER.writeValueAsBytes(
                new YAMLMapper().readTree(IOUtils.resourceToByteArray("/dev/shapeline/line/plant/http/openapi.yaml")));
    }

    private void post(Context request) throws IOException {
        access.require(request);
        String type = requireNonNullElse(request.contentType(), "").toLowerCase(Locale.ROOT);
        boolean photo = type.startsWith("image/");
        if (!photo && !type.matches("application/json *(;.*)?")) {
            throw refusal(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE,
                    "the Content-Type must be application/json for a shape record, or image/* for a photo");
        }
        String tag = UUID.randomUUID().toString();
        try {
            PartRequest part = PartRequest.of(request.queryParamMap(), tag, Instant.now());
            uploads.with(request, photo ? Uploads.LARGEST : Upload.LARGEST_RECORD, body -> {
                Line to = ready();
                long revision = to.intake().minRevision();
                List<Contour> contours = photo ? trace(request, part, body, revision) : part.record(body);
                request.contentType(ContentType.APPLICATION_JSON).result(reply(to, ask(to, contours, revision, tag)));
            });
        } catch (InputException e) {
            throw refusal(
                    e.kind() == InputException.Kind.TOO_LARGE ? HttpStatus.CONTENT_TOO_LARGE : HttpStatus.BAD_REQUEST,
                    e.getMessage());
        } catch (ClusterException | CancellationException e) {
            throw refusal(HttpStatus.SERVICE_UNAVAILABLE, e.getMessage());
        }
    }

    private Line ready() {
        Line now = line;
        Optional<String> fault = service.notReady();
        if (now == null || fault.isPresent()) {
            throw refusal(HttpStatus.SERVICE_UNAVAILABLE, "the line is not sorting: " + fault.orElse("starting"));
        }
        return now;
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
            return part.photo(body, tracing);
        } finally {
            photos.release();
        }
    }

    private static List<Outcome> ask(Line to, List<Contour> contours, long revision, String tag) {
        List<Integer> all = IntStream.range(0, contours.size()).boxed().toList();
        CompletableFuture<List<Outcome>> outcomes = to.replies().expect(tag, all, PATIENCE);
        to.intake().submit(contours, all, revision, tag);
        try {
            return outcomes.join();
        } catch (CompletionException timeout) {
            throw refusal(
                    HttpStatus.GATEWAY_TIMEOUT, "no answer within " + PATIENCE.toSeconds() + " s: turn the part away");
        }
    }

    private static String reply(Line to, List<Outcome> outcomes) {
        long now = System.currentTimeMillis();
        StringJoiner array = new StringJoiner(",", "[", "]\n");
        for (Outcome outcome : outcomes) {
            Decision decision = outcome.decision(now);
            to.meters().sent(decision);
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
