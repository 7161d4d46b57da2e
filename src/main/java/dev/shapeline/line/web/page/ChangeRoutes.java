package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.teach.Plan;
import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.core.teach.Rollback;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.web.Access;
import dev.shapeline.line.web.Uploads;
import dev.shapeline.line.web.page.change.DroppedFiles;
import dev.shapeline.line.web.page.change.Previews;
import dev.shapeline.line.web.page.change.TeachingForm;
import dev.shapeline.line.web.page.change.TeachingPlans;
import dev.shapeline.support.PlainJson;
import io.javalin.http.Context;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The routes that need the token. Only {@code publish} writes, and it takes nothing but the key of a preview. */
final class ChangeRoutes {
    private static final int LARGEST_DRAFT = 2 << 20;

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
        upload(
                routes,
                "preview/file",
                (http, files, reply) -> preview(http, TeachingPlans.files(files, form(http)), reply));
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
        new CommissioningRoutes(line, this).mount(routes);
    }

    /** Writes the reply to a request with a body. */
    interface Work<T> {
        void write(Context http, T body, ObjectNode reply);
    }

    /** The body is a form's content, as JSON. */
    <T> void draft(JavalinDefaultRoutingApi routes, String path, Class<T> type, Work<T> work) {
        post(
                routes,
                path,
                (http, reply) -> uploads.with(http, LARGEST_DRAFT, body -> work.write(http, read(body, type), reply)));
    }

    private static <T> T read(byte[] json, Class<T> type) {
        try {
            return PlainJson.MAPPER
                    .readerFor(type)
                    .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                    .readValue(json);
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    e.getCause() instanceof IllegalArgumentException cause
                            ? cause.getMessage()
                            : "the form cannot be read: load the page again",
                    e);
        }
    }

    /** The body is a line of JSON that lists some files, and then those files. */
    void upload(JavalinDefaultRoutingApi routes, String path, Work<DroppedFiles> work) {
        post(
                routes,
                path,
                (http, reply) -> uploads.with(http, Uploads.LARGEST, body -> work.write(http, files(body), reply)));
    }

    private static DroppedFiles files(byte[] body) {
        int end = IntStream.range(0, Math.min(body.length, LARGEST_DRAFT))
                        .filter(i -> body[i] == '\n')
                        .findFirst()
                        .orElse(-1)
                + 1;
        return DroppedFiles.of(
                read(Arrays.copyOf(body, end), DroppedFiles.Manifest.class),
                ByteBuffer.wrap(body, end, body.length - end));
    }

    private void plan(JavalinDefaultRoutingApi routes, String kind, Function<Context, Plan> plan) {
        post(routes, "preview/" + kind, (http, reply) -> preview(http, plan.apply(http), reply));
    }

    void post(JavalinDefaultRoutingApi routes, String path, PageResponses.Body body) {
        routes.post("/page/" + path, PageResponses.json((http, reply) -> {
            access.require(http);
            body.write(http, reply);
        }));
    }

    void preview(Context http, Plan plan, ObjectNode reply) {
        PreviewJson.write(
                trying.run(http, () -> previews().preview(plan, line.pipeline())),
                line.pipeline().gallery(),
                reply);
    }

    private Previews previews() {
        return PageLine.started(previews);
    }

    private static TeachingForm form(Context http) {
        return TeachingForm.parse(field -> PageResponses.text(http, field));
    }
}
