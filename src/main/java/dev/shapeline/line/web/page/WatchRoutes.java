package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.line.event.Alert;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.watch.FoundParts;
import dev.shapeline.line.watch.WatchView;
import dev.shapeline.render.svg.Overlay;
import io.javalin.http.Context;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** What the page reads of the watch: the whole line, with its past. */
final class WatchRoutes {
    private static final int MOST_GROUPS = 48;
    private static final int MOST_FOUND = 20;
    private static final int MOST_CLEARED = 50;

    private final PageLine line;
    private final OneAtATime searches = new OneAtATime("search");

    WatchRoutes(PageLine line) {
        this.line = line;
    }

    void mount(JavalinDefaultRoutingApi routes) {
        routes.get("/page/trends", PageResponses.json((http, reply) -> {
            WatchView watch = line.requireWatch();
            new Trends(watch, line.pipeline().gallery())
                    .describe(PageResponses.text(http, "label"), PageResponses.text(http, "camera"), reply);
            alerts(watch.alerts(), reply.putArray("alerts"));
        }));
        routes.get(
                "/page/groups",
                PageResponses.json((http, reply) -> groups(line.requireWatch().groups(), reply)));
        routes.get("/page/find", PageResponses.json(this::find));
    }

    static AnswerTotals counts(WatchView watch) {
        return watch.totals()
                .map(all ->
                        new AnswerTotals(all.since().toEpochMilli(), true, all.verdicts(), all.matched(), all.flawed()))
                .orElseGet(() -> new AnswerTotals(null, true, Map.of(), Map.of(), Map.of()));
    }

    /** Those that hold first, and then the newest of those that are over. */
    private static void alerts(List<Alert> alerts, ArrayNode list) {
        alerts.stream()
                .sorted(Comparator.comparing(Alert::active)
                        .thenComparing(Alert::raisedAt)
                        .reversed())
                .limit(alerts.stream().filter(Alert::active).count() + MOST_CLEARED)
                .forEach(alert -> list.addObject()
                        .put("kind", alert.kind().name())
                        .put("message", alert.message())
                        .put("raised", alert.raisedAt().toEpochMilli())
                        .put(
                                "cleared",
                                alert.clearedAt() == null
                                        ? null
                                        : Long.valueOf(alert.clearedAt().toEpochMilli())));
    }

    private static void groups(List<UnknownGroup> groups, ObjectNode reply) {
        ArrayNode list =
                reply.put("unlisted", Math.max(0, groups.size() - MOST_GROUPS)).putArray("groups");
        groups.stream()
                .limit(MOST_GROUPS)
                .forEach(group -> list.addObject()
                        .put("name", group.group())
                        .put("count", group.count())
                        .put("lastSeen", group.lastSeen().toEpochMilli())
                        .put("teachable", group.count() >= UnknownGroup.FEWEST_TO_TEACH)
                        .put("relative", group.relative())
                        .put("picture", Overlay.taught(group.picture())));
    }

    private void find(Context http, ObjectNode reply) {
        WatchView watch = line.requireWatch();
        FoundParts found = searches.run(http, () -> watch.find(PageResponses.text(http, "text"), MOST_FOUND + 1));
        ArrayNode parts = reply.put("complete", found.complete())
                .put("more", found.parts().size() > MOST_FOUND)
                .putArray("parts");
        found.parts().stream()
                .limit(MOST_FOUND)
                .forEach(part -> new RecentPart(
                                0, part.time().toEpochMilli(), part.contour(), part.event(), part.entry(), part.views())
                        .describe(found.given(part).orElse(null), parts.addObject()));
    }
}
