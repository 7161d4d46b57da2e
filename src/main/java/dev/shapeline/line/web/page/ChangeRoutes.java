package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.core.teach.Rollback;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.web.Access;
import dev.shapeline.line.web.Uploads;
import dev.shapeline.line.web.page.change.DroppedFile;
import dev.shapeline.line.web.page.change.Previews;
import dev.shapeline.line.web.page.change.TeachingForm;
import dev.shapeline.line.web.page.change.TeachingPlans;
import io.javalin.http.Context;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** The routes that need the token. Only {@code publish} writes, and it takes nothing but the key of a preview. */
final class ChangeRoutes {
    private final PageLine line;
    private final Access access;
    private final Uploads uploads;
    private final CompletableFuture<Previews> previews;
    private final OneAtATime trying = new OneAtATime("preview");

    ChangeRoutes(PageLine line, Access access, Uploads uploads) {
        this.line = line;
        this.access = access;
        this.uploads = uploads;
        previews = line.cluster().thenApply(Previews::new);
    }

    void mount(JavalinDefaultRoutingApi routes) {
        post(routes, "token", (http, reply) -> {});
        post(
                routes,
                "publish",
                (http, reply) -> reply.put("revision", previews().publish(PageResponses.text(http, "key"))));
        post(
                routes,
                "preview/file",
                (http, reply) -> uploads.with(
                        http,
                        DroppedFile.LARGEST_BYTES,
                        body -> preview(
                                http, TeachingPlans.file(PageResponses.text(http, "name"), body, form(http)), reply)));
        plan(
                routes,
                "part",
                http -> TeachingPlans.part(
                        PageLine.started(line.cluster()),
                        new UnknownGroup.Sample(
                                PageResponses.text(http, "id"),
                                (int) PageResponses.number(http, "partition"),
                                PageResponses.number(http, "offset"),
                                PageResponses.number(http, "revision")),
                        form(http)));
        plan(
                routes,
                "group",
                http -> TeachingPlans.group(
                        PageLine.started(line.cluster()),
                        line.requireWatch().groups(),
                        PageResponses.text(http, "group"),
                        form(http)));
        plan(
                routes,
                "recipe",
                http -> RecipePlans.use(
                        PageResponses.text(http, "name"),
                        PageResponses.text(http, "camera").isEmpty() ? null : PageResponses.text(http, "camera")));
        plan(routes, "rollback", http -> new Rollback(PageResponses.number(http, "revision")));
    }

    private void plan(JavalinDefaultRoutingApi routes, String kind, Function<Context, Plan> plan) {
        post(routes, "preview/" + kind, (http, reply) -> preview(http, plan.apply(http), reply));
    }

    private void post(JavalinDefaultRoutingApi routes, String path, PageResponses.Body body) {
        routes.post("/page/" + path, PageResponses.json((http, reply) -> {
            access.require(http);
            body.write(http, reply);
        }));
    }

    private void preview(Context http, Plan plan, ObjectNode reply) {
        PreviewJson.write(trying.run(http, () -> previews().preview(plan, line.pipeline())), reply);
    }

    private Previews previews() {
        return PageLine.started(previews);
    }

    private static TeachingForm form(Context http) {
        return TeachingForm.parse(field -> PageResponses.text(http, field));
    }
}
