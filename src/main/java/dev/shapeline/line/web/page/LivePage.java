package dev.shapeline.line.web.page;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.gallery.Gallery;
import dev.shapeline.core.geometry.Shape;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Verdict;
import io.javalin.http.Context;
import io.javalin.router.JavalinDefaultRoutingApi;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The operator's page. Stream threads leave counts and references here, in a bounded amount of memory. Browsers poll,
 * and all drawing happens on the HTTP threads, which hold nothing that a stream thread waits for.
 */
public final class LivePage {
    static final int LATEST = 8;
    static final int REJECTS = 12;

    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self';"
            + " img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'";

    private final long started = System.currentTimeMillis();
    private final long startedNanos = System.nanoTime();
    private final AtomicLong parts = new AtomicLong();
    private final RecentParts latest = new RecentParts(LATEST);
    private final RecentParts rejects = new RecentParts(REJECTS);
    private final BinCounts counts = new BinCounts();
    private final RecentLoad load = new RecentLoad();
    private volatile GalleryPages pages = new GalleryPages(-1, Gallery.EMPTY);

    /**
     * Notes an answer. It never blocks, and may be called from any thread.
     *
     * @param entry the first candidate as it was taught
     */
    public void record(Shape query, Answer answer, @Nullable Shape entry, long latencyMicros) {
        RecentPart part = new RecentPart(parts.incrementAndGet(), System.currentTimeMillis(), query, answer, entry);
        boolean rejected = answer.verdict() != Verdict.MATCHED;
        latest.add(part);
        if (rejected) {
            rejects.add(part);
        }
        counts.add(answer, part.number());
        load.add(second(), latencyMicros, rejected);
    }

    /** Notes the gallery that parts now meet. It only keeps the reference. */
    public void gallery(long revision, Gallery gallery) {
        pages = new GalleryPages(revision, gallery);
    }

    /** Adds {@code /} and {@code /page/*} to a server's {@code config.routes}. */
    public void mount(JavalinDefaultRoutingApi routes) {
        file(routes, "/", "index.html", "text/html");
        file(routes, "/page/style.css", "style.css", "text/css");
        file(routes, "/page/icon.svg", "icon.svg", "image/svg+xml");
        for (String script : List.of("main.js", "dom.js", "figures.js", "parts.js", "gallery.js")) {
            file(routes, "/page/" + script, script, "text/javascript");
        }
        routes.get("/page/state", http -> json(http, state(http.queryParams("have"))));
        routes.get("/page/gallery", http -> {
            ObjectNode node = JsonNodeFactory.instance.objectNode();
            int page = http.queryParamAsClass("page", Integer.class).getOrDefault(0);
            pages.search(Objects.requireNonNullElse(http.queryParam("find"), ""), page, node);
            json(http, node);
        });
    }

    /** Everything on the page but the gallery's entries. Of the parts that the browser has, it gives only the keys. */
    ObjectNode state(List<String> have) {
        ObjectNode node = JsonNodeFactory.instance.objectNode();
        node.put("started", started).put("now", System.currentTimeMillis());
        counts.describe(node);
        load.describe(second(), node);
        pages.describe(node.putObject("gallery"));
        ObjectNode fresh = node.putObject("parts");
        list(latest, node.putArray("latest"), have, fresh);
        list(rejects, node.putArray("rejects"), have, fresh);
        return node;
    }

    private void list(RecentParts recent, ArrayNode keys, List<String> have, ObjectNode fresh) {
        for (RecentPart part : recent.newestFirst()) {
            // The start time keeps a browser from taking a part of the last run for one of this.
            String key = started + "-" + part.number();
            keys.add(key);
            if (!have.contains(key) && !fresh.has(key)) {
                part.describe(fresh.putObject(key));
            }
        }
    }

    private long second() {
        return TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startedNanos);
    }

    private static void file(JavalinDefaultRoutingApi routes, String path, String name, String type) {
        routes.get(
                path,
                http -> guarded(http, type)
                        .result(Objects.requireNonNull(LivePage.class.getResourceAsStream(name), name)));
    }

    private static void json(Context http, ObjectNode node) {
        guarded(http, "application/json").result(node.toString());
    }

    private static Context guarded(Context http, String type) {
        return http.contentType(type + "; charset=utf-8")
                .header("Content-Security-Policy", POLICY)
                .header("X-Content-Type-Options", "nosniff")
                .header("Cache-Control", "no-store");
    }
}
