package dev.shapeline.line.web.page;

import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.match.MatchSettings;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.core.match.Profile;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.match.answer.Verdict;
import dev.shapeline.core.part.Joined;
import dev.shapeline.core.part.Part;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.Given;
import dev.shapeline.line.event.GivenCounts;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.line.event.Statistics;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.plant.link.GateView;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.line.watch.FoundParts;
import dev.shapeline.line.watch.WatchView;
import dev.shapeline.line.web.Access;
import dev.shapeline.line.web.HttpServer;
import dev.shapeline.line.web.Status;
import dev.shapeline.line.web.Uploads;
import dev.shapeline.testing.Samples;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The page's routes on a line without Kafka, whose every state a test sets. */
final class StagedLine implements Status, WatchView, AutoCloseable {
    final LivePage page = new LivePage();
    final Map<String, String> troubles = new ConcurrentHashMap<>();
    final List<Alert> alerts = new CopyOnWriteArrayList<>();
    final List<Statistics> windows = new CopyOnWriteArrayList<>();
    final List<UnknownGroup> groups = new CopyOnWriteArrayList<>();
    final List<FoundParts.Part> past = new CopyOnWriteArrayList<>();
    final Map<Given.Key, Given> given = new ConcurrentHashMap<>();
    volatile @Nullable String fault;
    volatile @Nullable Totals totals;

    private final HttpServer server;
    private Pipeline pipeline = new Pipeline(MatchSettings.of(Profile.PARTS));

    StagedLine(int port, String token, boolean watched) {
        page.follow(new GateView() {
            @Override
            public Optional<Given.Result> recent(Given.Key part) {
                return Optional.ofNullable(given.get(part)).map(Given::result);
            }

            @Override
            public Totals.Gate totals() {
                GivenCounts counts = new GivenCounts();
                given.values().forEach(counts::add);
                return counts.totals();
            }
        });
        PageLine line = new PageLine(
                Settings.defaults(), page, this, () -> troubles, watched ? this : null, new CompletableFuture<>());
        server = new HttpServer(
                "the page",
                "127.0.0.1",
                port,
                config -> PageRoutes.mount(config.routes, line, new Access(token), new Uploads()));
    }

    static MatchEvent event(Answer answer, Shape query) {
        return MatchEvent.of(answer, Contour.of(query, 0), new Source("contours", 0, 0), 7, "");
    }

    String url() {
        return server.url();
    }

    void teach(List<Shape> drawings) {
        pipeline = pipeline.with(
                7, new Gallery(drawings.stream().map(pipeline::teach).toList(), null));
        page.galleryChanged(pipeline);
    }

    void pass(Shape query, long latencyMicros) {
        Answer answer = pipeline.decide(query);
        Shape entry = answer.firstEntry(pipeline.gallery());
        page.answered(event(answer, query), query, entry, latencyMicros);
        past.add(new FoundParts.Part(Instant.now(), event(answer, query), query, entry, List.of()));
    }

    /** A part that each of its cameras has seen. */
    void passViews(List<Shape> contours) {
        List<Part.Seen> seen = new ArrayList<>();
        for (Shape contour : contours) {
            Answer answer = pipeline.decide(contour);
            MatchEvent view =
                    MatchEvent.of(answer, Contour.of(contour, 0), new Source("contours", 0, seen.size()), 7, "");
            page.answered(view.asViewOf("disc"), contour, null, 1);
            seen.add(Part.Seen.of(view.camera(), 0, seen.size(), answer));
        }
        Shape first = contours.get(0);
        page.decided(
                MatchEvent.of(
                        new Joined(
                                pipeline.decide(first),
                                first.capture(),
                                new Part(seen.size(), "disc", seen, null),
                                seen.get(0),
                                0),
                        "contours",
                        7,
                        ""),
                1);
    }

    /** A reject whose id is also its reason. */
    void refuse(String id) {
        page.answered(
                event(Answer.refusal(id, Verdict.INVALID, Cause.UNUSABLE, id), Samples.ELL),
                Samples.notANumber(id),
                null,
                1);
    }

    @Override
    public boolean isLive() {
        return true;
    }

    @Override
    public Optional<String> notReady() {
        return Optional.ofNullable(fault);
    }

    @Override
    public String metrics() {
        return "";
    }

    @Override
    public Optional<String> topology() {
        return Optional.empty();
    }

    @Override
    public boolean isLoaded() {
        return true;
    }

    @Override
    public Optional<Totals> totals() {
        return Optional.ofNullable(totals);
    }

    @Override
    public List<TrendPoint> trend() {
        return windows.stream()
                .map(window -> new TrendPoint(window.start(), window.end(), window.verdicts()))
                .toList();
    }

    @Override
    public List<Statistics> windows() {
        return windows;
    }

    @Override
    public List<Alert> alerts() {
        return alerts;
    }

    @Override
    public List<UnknownGroup> groups() {
        return groups;
    }

    @Override
    public FoundParts find(String id, int most) {
        return new FoundParts(
                past.stream()
                        .filter(part -> part.event().answer().id().equals(id))
                        .toList(),
                true,
                given);
    }

    @Override
    public void close() {
        server.close();
    }
}
