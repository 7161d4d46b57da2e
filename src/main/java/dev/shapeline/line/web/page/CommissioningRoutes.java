package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.line.client.GalleryClient;
import dev.shapeline.line.web.page.change.CalibrationForm;
import dev.shapeline.line.web.page.change.DraftTrials;
import dev.shapeline.line.web.page.change.DroppedFiles;
import dev.shapeline.line.web.page.change.EntryDraft;
import dev.shapeline.line.web.page.change.EntrySheet;
import dev.shapeline.line.web.page.change.RecipeDraft;
import dev.shapeline.line.web.page.change.Scenes;
import dev.shapeline.support.OrderedPool;
import dev.shapeline.support.PlainJson;
import io.javalin.http.Context;
import io.javalin.router.JavalinDefaultRoutingApi;

/** The routes of the editor and of the first run. They need the token, and their changes go through the one preview. */
final class CommissioningRoutes {
    private final PageLine line;
    private final ChangeRoutes changes;
    private final DraftTrials trials;
    private final OneAtATime trying = new OneAtATime("trial");
    private final OneAtATime tracing = new OneAtATime("tracing");

    CommissioningRoutes(PageLine line, ChangeRoutes changes) {
        this.line = line;
        this.changes = changes;
        trials = new DraftTrials(
                () -> GalleryClient.of(PageLine.started(line.cluster())).recent());
    }

    void mount(JavalinDefaultRoutingApi routes) {
        changes.post(
                routes,
                "entry",
                (http, reply) -> put(EntrySheet.of(line.pipeline(), PageResponses.text(http, "id")), reply));
        changes.post(
                routes,
                "entry/thread",
                (http, reply) -> reply.set(
                        "measures",
                        PlainJson.MAPPER.valueToTree(EntrySheet.thread(
                                line.pipeline(), PageResponses.text(http, "id"), PageResponses.text(http, "thread")))));
        changes.draft(
                routes,
                "entry/try",
                EntryDraft.class,
                (http, draft, reply) -> put(
                        trying.run(http, () -> OrderedPool.confine(1, () -> trials.of(draft, line.pipeline()))),
                        reply));
        changes.draft(
                routes,
                "preview/entry",
                EntryDraft.class,
                (http, draft, reply) -> changes.preview(http, draft.plan(), reply));

        changes.upload(
                routes, "scenes", (http, files, reply) -> put(tracing.run(http, () -> scenes(http, files)), reply));
        changes.upload(routes, "preview/camera", (http, files, reply) -> {
            ArrayNode report = reply.putArray("report");
            changes.preview(
                    http,
                    new CalibrationForm(field -> PageResponses.text(http, field)).plan(files, report::add),
                    reply);
        });
        changes.post(
                routes,
                "bins",
                (http, reply) -> put(RecipeDraft.of(line.pipeline(), PageResponses.text(http, "name")), reply));
        changes.draft(
                routes,
                "preview/bins",
                RecipeDraft.class,
                (http, draft, reply) -> changes.preview(http, draft.plan(), reply));
    }

    private Scenes scenes(Context http, DroppedFiles files) {
        String camera = PageResponses.text(http, "camera").isEmpty() ? null : PageResponses.text(http, "camera");
        boolean sort = PageResponses.text(http, "to").equals("sort");
        return OrderedPool.confine(
                1,
                () -> sort
                        ? Scenes.toSort(files, camera, line.pipeline())
                        : Scenes.toTeach(files, camera, line.pipeline()));
    }

    private static void put(Record value, ObjectNode reply) {
        reply.setAll(PlainJson.MAPPER.<ObjectNode>valueToTree(value));
    }
}
