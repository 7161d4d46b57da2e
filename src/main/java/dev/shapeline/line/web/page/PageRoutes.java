package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.Totals;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.web.Access;
import dev.shapeline.line.web.Uploads;
import dev.shapeline.support.PlainJson;
import dev.shapeline.support.Release;
import io.javalin.http.Context;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.util.List;

/** The page itself, and what it reads of the sorting and the gallery. */
public final class PageRoutes {
    private static final List<String> SCRIPTS = List.of("""
            bin calibrate change chart dom editor figures files find frames gallery groups hands limits live lock main
            marks opened part photos recipe sending service setup snap stage status teach tiles tools trends words""".split("\\s"));

    /** A healthy line answers in milliseconds, so a second is worth a warning even where the deadline is longer. */
    private static final int LATE_MS = 1_000;

    private static final int CHANGES = 30;

    private final PageLine line;
    private final Access access;

    private PageRoutes(PageLine line, Access access) {
        this.line = line;
        this.access = access;
    }

    /** Adds {@code /} and {@code /page/*} to a server's {@code config.routes}. */
    public static void mount(JavalinDefaultRoutingApi routes, PageLine line, Access access, Uploads uploads) {
        routes.get("/", PageResponses.file("index.html", "text/html"));
        routes.get("/page/icon.svg", PageResponses.file("icon.svg", "image/svg+xml"));
        for (String sheet : List.of("style.css", "live.css", "views.css", "editor.css")) {
            routes.get("/page/" + sheet, PageResponses.file(sheet, "text/css"));
        }
        for (String script : SCRIPTS) {
            routes.get("/page/" + script + ".js", PageResponses.file(script + ".js", "text/javascript"));
        }
        new PageRoutes(line, access).mount(routes);
        new WatchRoutes(line).mount(routes);
        new ChangeRoutes(line, access, uploads).mount(routes);
    }

    private void mount(JavalinDefaultRoutingApi routes) {
        routes.get("/page/state", PageResponses.json(this::state));
        routes.get(
                "/page/gallery",
                PageResponses.json((http, reply) -> gallery()
                        .search(PageResponses.text(http, "find"), (int) PageResponses.number(http, "page"), reply)));
        routes.get(
                "/page/labels",
                PageResponses.json(
                        (http, reply) -> gallery().labels(PageResponses.text(http, "find"), reply.putArray("labels"))));
        routes.get(
                "/page/recipes", PageResponses.json((http, reply) -> gallery().recipes(reply)));
        routes.get(
                "/page/frames", PageResponses.json((http, reply) -> line.live().frames(reply.putArray("frames"))));
        routes.get("/page/history", PageResponses.json((http, reply) -> {
            ArrayNode changes = reply.putArray("changes");
            GalleryClient.of(PageLine.started(line.cluster()))
                    .changes(CHANGES)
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
                .put("version", Release.VERSION)
                .put("writable", access.isOpen())
                .put("watched", line.watch() != null)
                .put("lateMs", Math.min(LATE_MS, line.settings().number(Setting.DEADLINE_MS)));
        line.troubles().get().forEach(reply.putObject("troubles")::put);
        line.loadedWatch()
                .map(WatchRoutes::counts)
                .orElseGet(line.live()::counts)
                .describe(reply.putObject("totals"));
        line.loadedWatch()
                .map(watch -> watch.totals().map(Totals::gate))
                .orElseGet(line.live()::gateTotals)
                .ifPresent(gate -> reply.set("gate", PlainJson.MAPPER.valueToTree(gate)));
        ArrayNode alerts = reply.putArray("alerts");
        line.loadedWatch()
                .ifPresent(watch -> watch.alerts().stream()
                        .filter(Alert::active)
                        // This one is among the troubles too.
                        .filter(alert -> alert.kind() != Alert.Kind.WITHHELD
                                || !reply.path("troubles").has("gate"))
                        .forEach(alert -> alerts.add(alert.message())));
    }

    private GalleryPages gallery() {
        return GalleryPages.of(line.pipeline());
    }
}
