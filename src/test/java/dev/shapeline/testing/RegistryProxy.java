package dev.shapeline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Stands before a registry as a gateway does: under a path, with optional TLS and credentials, and sometimes down. */
public final class RegistryProxy implements AutoCloseable {
    /** In place of a status: the reply stops in the middle of its body. */
    public static final int STALL = 0;

    private static final String PATH = "/apis/ccompat/v7";

    private final String target;
    private final @Nullable String authorization;
    private final HttpServer server;
    private final HttpClient http = HttpClient.newHttpClient();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Queue<Integer> next = new ConcurrentLinkedQueue<>();
    private final AtomicInteger requests = new AtomicInteger();
    private volatile @Nullable String failing;
    private volatile int status = 503;
    private volatile boolean forbidsUnknown;

    public RegistryProxy(String target, @Nullable String authorization, @Nullable SSLContext tls) throws IOException {
        this.target = target;
        this.authorization = authorization;
        InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        if (tls == null) {
            server = HttpServer.create(address, 0);
        } else {
            HttpsServer secure = HttpsServer.create(address, 0);
            secure.setHttpsConfigurator(new HttpsConfigurator(tls));
            server = secure;
        }
        server.createContext(PATH, this::handle);
        server.setExecutor(threads);
        server.start();
    }

    public String url() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort() + PATH;
    }

    /** While down, it answers 503. */
    public void down(boolean value) {
        fail(value ? "/" : null, 503);
    }

    /** Answers 503 to paths with this start only. */
    public void downFor(String pathStart) {
        fail(pathStart, 503);
    }

    /** Gives a status to paths with this start, or with null to none. A 404 is the registry's own "no such schema". */
    public void fail(@Nullable String pathStart, int reply) {
        status = reply;
        failing = pathStart;
    }

    /** Gives these to the next requests, one each. */
    public void failNext(Integer... replies) {
        next.addAll(List.of(replies));
    }

    /** Says 403 for 404, as Redpanda does of a schema id. */
    public void forbidUnknown() {
        forbidsUnknown = true;
    }

    public int requests() {
        return requests.get();
    }

    private static void refuse(HttpExchange exchange, int reply) throws IOException {
        byte[] body = (reply == 404 ? "{\"error_code\": 40403}" : "{}").getBytes(UTF_8);
        exchange.sendResponseHeaders(reply == STALL ? 200 : reply, body.length + (reply == STALL ? 1 : 0));
        exchange.getResponseBody().write(body);
        exchange.getResponseBody().flush();
        if (reply == STALL) {
            Utils.sleep(TestLine.PATIENCE.toMillis());
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            String path = exchange.getRequestURI().toString().substring(PATH.length());
            requests.incrementAndGet();
            String start = failing;
            Integer reply = start != null && path.startsWith(start) ? Integer.valueOf(status) : next.poll();
            if (reply != null
                    || !Objects.equals(
                            authorization, exchange.getRequestHeaders().getFirst("Authorization"))) {
                refuse(exchange, reply == null ? 401 : reply);
                return;
            }

            HttpResponse<byte[]> response = http.sendAsync(
                            HttpRequest.newBuilder(URI.create(target + path))
                                    .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body))
                                    .build(),
                            HttpResponse.BodyHandlers.ofByteArray())
                    .join();
            boolean forbidden = forbidsUnknown && response.statusCode() == 404 && path.startsWith("/schemas/ids/");
            exchange.sendResponseHeaders(forbidden ? 403 : response.statusCode(), response.body().length);
            exchange.getResponseBody().write(response.body());
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }
}
