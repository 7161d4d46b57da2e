package dev.shapeline.line.kafka.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** A client of Confluent's schema registry API. Its messages never hold credentials. */
public final class RegistryClient implements Registry {
    private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final ObjectMapper JSON = new ObjectMapper();

    private final List<String> urls;
    private final @Nullable String authorization;
    private final boolean autoRegister;
    private final HttpClient http;

    private record Reply(String url, int status, JsonNode body) {
        /** Whether the registry itself said so, in its five-digit code, and not a proxy or a wrong path. */
        boolean notFound() {
            return status == 404 && body.path("error_code").asInt() / 100 == 404;
        }

        JsonNode require(String action) {
            if (status != 200 || !body.isContainerNode()) {
                throw new RegistryException("the schema registry at %s did not %s: HTTP %d %s"
                        .formatted(url, action, status, body.path("message").asText())
                        .strip());
            }
            return body;
        }
    }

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
        this.urls = urls.stream().map(url -> url.replaceAll("/+$", "")).toList();
        this.authorization = authorization;
        this.autoRegister = autoRegister;
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT);
        this.http = (tls == null ? builder : builder.sslContext(tls)).build();
    }

    @Override
    public int id(String subject, String schemaText) {
        String path = "/subjects/" + URLEncoder.encode(subject, UTF_8);
        String body = JSON.createObjectNode().put("schema", schemaText).toString();
        // Looking first lets credentials that may only read do their work once the schemas are there.
        Reply found = call(path, body);
        if (!found.notFound()) {
            return found.require("look up " + subject).path("id").asInt();
        }
        if (autoRegister) {
            return call(path + "/versions", body)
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
        Reply versions = call(path + "/versions", null);
        if (versions.notFound()) {
            return Optional.empty();
        }
        for (JsonNode number : versions.require("list " + path)) {
            JsonNode version = call(path + "/versions/" + number.asInt(), null).require("read " + path);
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
        Reply reply = call("/schemas/ids/" + id, null);
        if (reply.notFound()) {
            return Optional.empty();
        }
        JsonNode body = reply.require("give schema " + id);
        return isAvro(body) ? Optional.of(body.path("schema").asText()) : Optional.empty();
    }

    private static boolean isAvro(JsonNode schema) {
        return schema.path("schemaType").asText("AVRO").equals("AVRO");
    }

    /** A POST if there is a body, else a GET: the reply of the first URL that is not down. */
    private Reply call(String path, @Nullable String body) {
        String fault = "";
        for (String url : urls) {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(url + path))
                    .timeout(TIMEOUT)
                    .header("Accept", MEDIA_TYPE + ", application/json");
            if (authorization != null) {
                request.header("Authorization", authorization);
            }
            if (body != null) {
                request.header("Content-Type", MEDIA_TYPE).POST(HttpRequest.BodyPublishers.ofString(body));
            }
            try {
                HttpResponse<String> response = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
                if (response.statusCode() < 500) {
                    return new Reply(url, response.statusCode(), parse(response.body()));
                }
                fault = "HTTP " + response.statusCode();
            } catch (IOException e) {
                fault = requireNonNullElse(e.getMessage(), "no connection");
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                fault = "interrupted";
            }
        }
        throw new RegistryException("cannot reach the schema registry at " + String.join(",", urls) + ": " + fault);
    }

    private static JsonNode parse(String body) {
        try {
            return JSON.readTree(body);
        } catch (JsonProcessingException e) {
            return JSON.missingNode();
        }
    }
}
