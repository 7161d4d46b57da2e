package dev.shapeline.line.web.page;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.shapeline.core.gallery.GalleryFold;
import dev.shapeline.core.match.Pipeline;
import dev.shapeline.line.client.GalleryLog;
import dev.shapeline.line.event.Alert;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.web.Access;
import dev.shapeline.line.web.Uploads;
import io.javalin.http.Context;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.util.List;

/** The page itself, and what it reads of the sorting and the gallery. */
public final class PageRoutes {
    private static final List<String> SCRIPTS = List.of(
            "change", "chart", "dom", "figures", "find", "gallery", "groups", "hands", "live", "lock", "main", "part",
            "service", "status", "teach", "tiles", "trends", "words");

    /** A healthy line answers in milliseconds, so a second is worth a warning even where the deadline is longer. */
    private static final int LATE_MS = 1_000;

    private static final int CHANGES = 30;

    private final PageLine line;
    private final Access access;

    /** The log is read once for each revision, however many browsers ask. */
    private final LoadingCache<Pipeline, List<GalleryFold.Change>> histories;

    private PageRoutes(PageLine line, Access access) {
        this.line = line;
        this.access = access;
        histories = Caffeine.newBuilder()
                .weakKeys()
                .maximumSize(1)
                .build(inForce -> history(PageLine.started(line.cluster())));
    }

    /** Adds {@code /} and {@code /page/*} to a server's {@code config.routes}. */
    public static void mount(JavalinDefaultRoutingApi routes, PageLine line, Access access, Uploads uploads) {
        routes.get("/", Replies.file("index.html", "text/html"));
        routes.get("/page/icon.svg", Replies.file("icon.svg", "image/svg+xml"));
        for (String sheet : List.of("style.css", "live.css", "views.css")) {
            routes.get("/page/" + sheet, Replies.file(sheet, "text/css"));
        }
        for (String script : SCRIPTS) {
            routes.get("/page/" + script + ".js", Replies.file(script + ".js", "text/javascript"));
        }
        new PageRoutes(line, access).mount(routes);
        new WatchRoutes(line).mount(routes);
        new ChangeRoutes(line, access, uploads).mount(routes);
    }

    private void mount(JavalinDefaultRoutingApi routes) {
        routes.get("/page/state", Replies.json(this::state));
        routes.get(
                "/page/gallery",
                Replies.json((http, reply) ->
                        gallery().search(Replies.text(http, "find"), (int) Replies.number(http, "page"), reply)));
        routes.get(
                "/page/labels",
                Replies.json((http, reply) -> gallery().labels(Replies.text(http, "find"), reply.putArray("labels"))));
        routes.get("/page/recipes", Replies.json((http, reply) -> gallery().recipes(reply)));
        routes.get("/page/history", Replies.json((http, reply) -> {
            ArrayNode changes = reply.putArray("changes");
            requireNonNull(histories.get(line.pipeline()))
                    .forEach(change -> changes.insertObject(0)
                            .put("revision", change.revision())
                            .put("time", change.time().toEpochMilli())
                            .put("note", change.note())
                            .put("entries", change.entries()));
            if (changes.size() < CHANGES) {
                changes.addObject()
                        .put("revision", 0)
                        .put("note", "the empty gallery")
                        .put("entries", 0);
            }
        }));
    }

    private void state(Context http, ObjectNode reply) {
        line.live().describe(http.queryParams("have"), reply);
        reply.put("notReady", line.status().notReady().orElse(null))
                .put("writable", access.isOpen())
                .put("watched", line.watch() != null)
                .put("lateMs", Math.min(LATE_MS, line.settings().number(Setting.DEADLINE_MS)));
        line.troubles().get().forEach(reply.putObject("troubles")::put);
        line.loadedWatch()
                .map(WatchRoutes::counts)
                .orElseGet(line.live()::counts)
                .describe(reply.putObject("totals"));
        ArrayNode alerts = reply.putArray("alerts");
        line.loadedWatch()
                .ifPresent(watch -> watch.alerts().stream()
                        .filter(Alert::active)
                        .forEach(alert -> alerts.insert(0, alert.message())));
    }

    private GalleryPages gallery() {
        return GalleryPages.of(line.pipeline());
    }

    private static List<GalleryFold.Change> history(Cluster cluster) {
        try (GalleryLog log = new GalleryLog(cluster)) {
            log.latest();
            return log.history().stream()
                    .skip(Math.max(0, log.history().size() - CHANGES))
                    .toList();
        }
    }
}
