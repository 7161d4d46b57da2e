package dev.shapeline.line.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.shapeline.line.registry.RegistryCalls.Reply;
import dev.shapeline.support.PlainJson;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A client of Confluent's schema registry API. Its messages never hold credentials. */
public final class RegistryClient implements Registry {

    /** The pause before each further look for an id. A node of a registry learns of a new schema a moment after its leader. */
    private static final List<Duration> LOOKS = List.of(Duration.ZERO, Duration.ofMillis(100), Duration.ofMillis(400));

    /** Spares the registry a stream of bad records, and is too short to matter to a schema that is registered later. */
    private static final Duration UNKNOWN_FOR = Duration.ofSeconds(2);

    private final RegistryCalls calls;
    private final boolean autoRegister;
    private final Cache<Integer, Boolean> unknown = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(UNKNOWN_FOR)
            .executor(Runnable::run)
            .build();

    /** A path that is served as long as the registry is well and accepts the credentials. */
    private volatile String witness = "/schemas/types";

    /**
     * Makes a client, without connecting.
     *
     * @param urls base URLs of the same registry, tried in turn; each may have a path
     * @param authorization the value of the Authorization header
     * @param autoRegister whether {@link #id} registers a schema that is not there yet
     * @param tls null for the JVM's own trust store
     */
    public RegistryClient(
            List<String> urls, @Nullable String authorization, boolean autoRegister, @Nullable SSLContext tls) {
        this.calls = new RegistryCalls(urls, authorization, tls);
        this.autoRegister = autoRegister;
    }

    @Override
    public int id(String subject, String schemaText) {
        int id = findOrRegister(subject, schemaText);
        unknown.invalidate(id);
        witness = "/schemas/ids/" + id;
        return id;
    }

    private int findOrRegister(String subject, String schemaText) {
        String path = "/subjects/" + URLEncoder.encode(subject, UTF_8);
        String body =
                PlainJson.MAPPER.createObjectNode().put("schema", schemaText).toString();
        // Looking first lets credentials that may only read do their work once the schemas are there.
        Reply found = calls.call(path, body);
        if (!found.notFound()) {
            return found.require("look up " + subject).path("id").asInt();
        }
        if (autoRegister) {
            return calls.call(path + "/versions", body)
                    .require("register " + subject)
                    .path("id")
                    .asInt();
        }
        return equivalent(path, new Schema.Parser().parse(schemaText))
                .orElseThrow(() -> new RegistryException("the subject " + subject + " at " + found.url()
                        + " lacks its schema from schemas/, and auto.register.schemas is false"));
    }

    /** Finds a version that encodes alike. Some registries match only the very text, white space included. */
    private Optional<Integer> equivalent(String path, Schema schema) {
        Reply versions = calls.call(path + "/versions", null);
        if (versions.notFound()) {
            return Optional.empty();
        }
        for (JsonNode number : versions.require("list " + path)) {
            JsonNode version =
                    calls.call(path + "/versions/" + number.asInt(), null).require("read " + path);
            if (isAvro(version)
                    && schema.equals(
                            new Schema.Parser().parse(version.path("schema").asText()))) {
                return Optional.of(version.path("id").asInt());
            }
        }
        return Optional.empty();
    }

    @Override
    public Optional<String> schema(int id) {
        if (unknown.getIfPresent(id) != null) {
            return Optional.empty();
        }
        Optional<String> text = find(id).filter(RegistryClient::isAvro)
                .map(body -> body.path("schema").asText());
        if (text.isEmpty()) {
            unknown.put(id, true);
        }
        return text;
    }

    /** Asks every node, and more than once, because one stale "not found" must not pass for the truth. */
    private Optional<JsonNode> find(int id) {
        // Junk with ever new ids must not slow the line by a pause for each.
        boolean amidJunk = unknown.asMap().keySet().iterator().hasNext();
        for (Duration pause : LOOKS) {
            RegistryCalls.pause(amidJunk ? Duration.ZERO : pause);
            for (int node = 0; node < calls.nodes(); node++) {
                Reply reply = calls.call("/schemas/ids/" + id, null);
                if (!saysUnknown(reply)) {
                    return Optional.of(reply.require("give schema " + id));
                }
                calls.nextNode();
            }
        }
        return Optional.empty();
    }

    /** Redpanda answers 403 for an id that it lacks. That is told from bad credentials by whether another call works. */
    private boolean saysUnknown(Reply reply) {
        return reply.notFound()
                || (reply.status() == 403 && calls.call(witness, null).status() == 200);
    }

    private static boolean isAvro(JsonNode schema) {
        return schema.path("schemaType").asText("AVRO").equals("AVRO");
    }
}
