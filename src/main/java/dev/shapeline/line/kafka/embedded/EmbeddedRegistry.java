package dev.shapeline.line.kafka.embedded;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shapeline.line.kafka.embedded.SchemaFile.Version;
import dev.shapeline.line.web.HttpServer;
import dev.shapeline.line.web.OtherSites;
import dev.shapeline.support.PlainJson;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.avro.Schema;

/**
 * The part of Confluent's schema registry API that Avro producers, consumers and catalogues use. Every subject is FULL_TRANSITIVE.
 */
public final class EmbeddedRegistry implements AutoCloseable {

    private static final String LEVEL = "FULL_TRANSITIVE";
    private static final Map<String, String> MODE = Map.of("mode", "READWRITE");

    private final Set<String> configured = ConcurrentHashMap.newKeySet();
    private final SchemaFile schemas;
    private final HttpServer server;

    /** An error in Confluent's form, whose code starts with the HTTP status. */
    private static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;
        private final int status;
        private final int code;

        Refusal(int status, int code, String message) {
            super(message);
            this.status = status;
            this.code = code;
        }
    }

    /** Starts serving the schemas in a file, which need not exist yet. Port 0 takes a free one. */
    public EmbeddedRegistry(Path file, String host, int port) {
        schemas = new SchemaFile(file);
        server = new HttpServer("the schema registry", host, port, config -> route(config.routes));
    }

    public String url() {
        return server.url();
    }

    private void route(RoutesConfig routes) {
        routes.before(OtherSites::requireProgram);
        routes.delete("/subjects/{subject}", ctx -> {
            List<Integer> deleted = versions(ctx).stream().map(Version::version).toList();
            schemas.forget(ctx.pathParam("subject"));
            ctx.json(deleted);
        });
        routes.get("/subjects", ctx -> ctx.json(schemas.subjects()));
        routes.post(
                "/subjects/{subject}",
                ctx -> ctx.json(SchemaFile.find(versions(ctx), parse(posted(ctx)))
                        .orElseThrow(() -> new Refusal(404, 40403, "The subject has no such schema"))));
        routes.get(
                "/subjects/{subject}/versions",
                ctx -> ctx.json(versions(ctx).stream().map(Version::version).toList()));
        routes.post("/subjects/{subject}/versions", ctx -> ctx.json(register(ctx.pathParam("subject"), posted(ctx))));
        routes.get("/subjects/{subject}/versions/{version}", ctx -> ctx.json(version(ctx)));
        routes.get(
                "/schemas/ids/{id}",
                ctx -> ctx.json(Map.of(
                        "schema",
                        schemas.withId(ctx.pathParam("id"))
                                .orElseThrow(() -> new Refusal(404, 40403, "No such schema")))));
        routes.get(
                "/schemas/ids/{id}/versions",
                ctx -> ctx.json(uses(ctx).stream()
                        .map(v -> Map.of("subject", v.subject(), "version", v.version()))
                        .toList()));
        routes.get(
                "/schemas/ids/{id}/subjects",
                ctx -> ctx.json(uses(ctx).stream().map(Version::subject).toList()));
        routes.get("/schemas", ctx -> ctx.json(listed(ctx)));
        routes.get("/mode", ctx -> ctx.json(MODE));
        routes.get("/mode/{subject}", ctx -> ctx.json(MODE));
        routes.get("/schemas/types", ctx -> ctx.json(List.of("AVRO")));
        routes.get("/config", ctx -> ctx.json(Map.of("compatibilityLevel", LEVEL)));
        routes.put("/config", ctx -> {
            askedLevel(ctx);
            ctx.json(Map.of("compatibility", LEVEL));
        });
        routes.get("/config/{subject}", this::subjectLevel);
        routes.put("/config/{subject}", ctx -> {
            if (askedLevel(ctx).equals(LEVEL)) {
                configured.add(ctx.pathParam("subject"));
            }
            ctx.json(Map.of("compatibility", LEVEL));
        });
        routes.post("/compatibility/subjects/{subject}/versions", this::compatibility);
        routes.post("/compatibility/subjects/{subject}/versions/{version}", ctx -> {
            if (!ctx.pathParam("version").equals("latest")) {
                version(ctx);
            }
            compatibility(ctx);
        });
        routes.exception(Refusal.class, (refusal, ctx) -> refuse(ctx, refusal));
        routes.exception(
                IOException.class,
                (e, ctx) -> refuse(ctx, new Refusal(500, 50001, "Cannot store the schema: " + e.getMessage())));
        routes.exception(NotFoundResponse.class, (e, ctx) -> refuse(ctx, new Refusal(404, 404, "No such route")));
    }

    /** As Confluent does, it has none for a subject that was never given one. Clients compare any other with their own. */
    private void subjectLevel(Context ctx) {
        if (!configured.contains(ctx.pathParam("subject"))
                && !Boolean.parseBoolean(ctx.queryParam("defaultToGlobal"))) {
            throw new Refusal(404, 40408, "The subject has no level of its own: every subject is " + LEVEL);
        }
        ctx.json(Map.of("compatibilityLevel", LEVEL));
    }

    /** Any level whose promise is kept by the one in force is granted. */
    private static String askedLevel(Context ctx) throws IOException {
        String level = body(ctx).path("compatibility").asText().toUpperCase(Locale.ROOT);
        if (!level.matches("(BACKWARD|FORWARD|FULL)(_TRANSITIVE)?")) {
            throw new Refusal(422, 42203, "Every subject of this registry is " + LEVEL);
        }
        return level;
    }

    /** Whether the schema could be registered, which depends on every version of the subject. */
    private void compatibility(Context ctx) throws IOException {
        List<String> conflicts = schemas.conflicts(ctx.pathParam("subject"), parse(posted(ctx)));
        ctx.json(Map.of("is_compatible", conflicts.isEmpty(), "messages", conflicts));
    }

    private static void refuse(Context ctx, Refusal refusal) {
        ctx.status(refusal.status)
                .json(Map.of("error_code", refusal.code, "message", String.valueOf(refusal.getMessage())));
    }

    private synchronized Version register(String subject, String text) throws IOException {
        Schema schema = parse(text);
        Optional<Version> known = SchemaFile.find(schemas.of(subject), schema);
        if (known.isPresent()) {
            return known.get();
        }
        List<String> conflicts = schemas.conflicts(subject, schema);
        if (!conflicts.isEmpty()) {
            throw new Refusal(409, 409, "Incompatible with an earlier schema of " + subject + ": " + conflicts);
        }
        return schemas.add(subject, text);
    }

    private List<Version> versions(Context ctx) {
        List<Version> versions = schemas.of(ctx.pathParam("subject"));
        if (versions.isEmpty()) {
            throw new Refusal(404, 40401, "No such subject");
        }
        return versions;
    }

    private Version version(Context ctx) {
        List<Version> versions = versions(ctx);
        String asked = ctx.pathParam("version");
        String number = asked.equals("latest") || asked.equals("-1") ? String.valueOf(versions.size()) : asked;
        return versions.stream()
                .filter(v -> String.valueOf(v.version()).equals(number))
                .findFirst()
                .orElseThrow(() -> new Refusal(404, 40402, "No such version"));
    }

    /** The versions, of any subject, that have the id in the path. */
    private List<Version> uses(Context ctx) {
        List<Version> uses = schemas.all().stream()
                .filter(v -> String.valueOf(v.id()).equals(ctx.pathParam("id")))
                .toList();
        if (uses.isEmpty()) {
            throw new Refusal(404, 40403, "No such schema");
        }
        return uses;
    }

    /** The versions that a query asks for. A limit of -1 is none. */
    private List<Version> listed(Context ctx) {
        String prefix = requireNonNullElse(ctx.queryParam("subjectPrefix"), "");
        boolean latestOnly = Boolean.parseBoolean(ctx.queryParam("latestOnly"));
        int limit = ctx.queryParamAsClass("limit", Integer.class).getOrDefault(-1);
        return schemas.all().stream()
                .filter(v -> v.subject().startsWith(prefix))
                .filter(v ->
                        !latestOnly || v.version() == schemas.of(v.subject()).size())
                .sorted(Comparator.comparing(Version::subject).thenComparing(Version::version))
                .skip(Math.max(0, ctx.queryParamAsClass("offset", Integer.class).getOrDefault(0)))
                .limit(limit < 0 ? Long.MAX_VALUE : limit)
                .toList();
    }

    private static String posted(Context ctx) throws IOException {
        JsonNode body = body(ctx);
        if (!body.path("schemaType").asText("AVRO").equals("AVRO")) {
            throw new Refusal(422, 42201, "Only Avro schemas are supported");
        }
        return body.path("schema").asText();
    }

    private static JsonNode body(Context ctx) throws IOException {
        try {
            return PlainJson.MAPPER.readTree(ctx.bodyAsBytes());
        } catch (JsonProcessingException e) {
            throw new Refusal(400, 400, "The body is not JSON");
        }
    }

    private static Schema parse(String text) {
        try {
            return SchemaFile.parse(text);
        } catch (RuntimeException e) {
            throw new Refusal(422, 42201, "Not an Avro schema: " + e.getMessage());
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
