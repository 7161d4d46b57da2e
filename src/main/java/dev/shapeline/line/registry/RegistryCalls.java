package dev.shapeline.line.registry;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.shapeline.support.PlainJson;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** HTTP to the nodes of one registry, with a limit on every wait, and retries. Safe to share between threads. */
final class RegistryCalls {
    private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";

    /** For a whole reply, its body included. */
    private static final Duration TIMEOUT = Duration.ofSeconds(10);

    /** The pause before each round of the URLs. */
    private static final List<Duration> PAUSES =
            List.of(Duration.ZERO, Duration.ofMillis(200), Duration.ofMillis(600), Duration.ofMillis(1200));

    /** No round starts later than this, however long the registry stalls or asks us to stay away. */
    private static final Duration LAST_ROUND = Duration.ofSeconds(15);

    private final List<String> urls;
    private final @Nullable String authorization;
    private final HttpClient http;

    /** The node that answered last, so that a dead one is not waited for at every call. */
    private volatile int preferred;

    record Reply(String url, int status, JsonNode body) {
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

    RegistryCalls(List<String> urls, @Nullable String authorization, @Nullable SSLContext tls) {
        this.urls = urls.stream().map(url -> url.replaceAll("/+$", "")).toList();
        this.authorization = authorization;
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(TIMEOUT);
        this.http = (tls == null ? builder : builder.sslContext(tls)).build();
    }

    int nodes() {
        return urls.size();
    }

    /** Makes the next call start at another node. */
    void nextNode() {
        preferred = (preferred + 1) % urls.size();
    }

    /** A POST if there is a body, else a GET: the first reply that is not "try again". */
    Reply call(String path, @Nullable String body) {
        long deadline = System.nanoTime() + LAST_ROUND.toNanos();
        String fault = "";
        long retryAfter = 0;
        for (Duration least : PAUSES) {
            long pause = Math.max(least.toNanos(), retryAfter);
            if (System.nanoTime() + pause - deadline > 0
                    || Thread.currentThread().isInterrupted()) {
                break;
            }
            pause(Duration.ofNanos(pause));
            retryAfter = 0;
            int first = preferred;
            for (int i = 0; i < urls.size(); i++) {
                int node = (first + i) % urls.size();
                try {
                    HttpResponse<String> response = send(urls.get(node) + path, body);
                    int status = response.statusCode();
                    if (status != 408 && status != 429 && status < 500) {
                        preferred = node;
                        return new Reply(urls.get(node), status, parse(response.body()));
                    }
                    fault = ("HTTP " + status + " "
                                    + parse(response.body()).path("message").asText())
                            .strip();
                    retryAfter = response.headers()
                            .firstValue("Retry-After")
                            .filter(seconds -> seconds.matches("\\d{1,6}"))
                            .map(seconds -> TimeUnit.SECONDS.toNanos(Long.parseLong(seconds)))
                            .orElse(0L);
                } catch (IOException e) {
                    fault = requireNonNullElse(e.getMessage(), "no connection");
                }
            }
        }
        throw new RegistryException("cannot reach the schema registry at " + String.join(",", urls) + ": " + fault);
    }

    private HttpResponse<String> send(String url, @Nullable String body) throws IOException {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(url)).header("Accept", MEDIA_TYPE + ", application/json");
        if (authorization != null) {
            request.header("Authorization", authorization);
        }
        if (body != null) {
            request.header("Content-Type", MEDIA_TYPE).POST(HttpRequest.BodyPublishers.ofString(body));
        }
        // A request's own timeout ends with the reply's headers.
        Future<HttpResponse<String>> reply = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
        try {
            return reply.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new IOException(requireNonNull(e.getCause()).getMessage(), e);
        } catch (TimeoutException e) {
            throw new IOException("no whole reply in " + TIMEOUT.toSeconds() + " s", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("interrupted", e);
        } finally {
            reply.cancel(true);
        }
    }

    static void pause(Duration time) {
        try {
            Thread.sleep(time.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static JsonNode parse(String body) {
        try {
            return PlainJson.MAPPER.readTree(body);
        } catch (JsonProcessingException e) {
            return PlainJson.MAPPER.missingNode();
        }
    }
}
