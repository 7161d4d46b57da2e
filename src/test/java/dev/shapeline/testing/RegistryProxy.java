package dev.shapeline.testing;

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
import java.util.Objects;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** Stands before a registry as a gateway does: under a path, with optional TLS and credentials, and sometimes down. */
public final class RegistryProxy implements AutoCloseable {
    private static final String PATH = "/apis/ccompat/v7";

    private final String target;
    private final @Nullable String authorization;
    private final HttpServer server;
    private final HttpClient http = HttpClient.newHttpClient();
    private volatile @Nullable String failing;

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
        server.start();
    }

    public String url() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort() + PATH;
    }

    /** While down, it answers 503. */
    public void down(boolean value) {
        failing = value ? "/" : null;
    }

    /** Answers 503 to paths with this start only. */
    public void downFor(String pathStart) {
        failing = pathStart;
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            String path = exchange.getRequestURI().toString().substring(PATH.length());
            String start = failing;
            boolean down = start != null && path.startsWith(start);
            if (down
                    || !Objects.equals(
                            authorization, exchange.getRequestHeaders().getFirst("Authorization"))) {
                exchange.sendResponseHeaders(down ? 503 : 401, -1);
                return;
            }

            HttpResponse<byte[]> response = http.sendAsync(
                            HttpRequest.newBuilder(URI.create(target + path))
                                    .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body))
                                    .build(),
                            HttpResponse.BodyHandlers.ofByteArray())
                    .join();
            exchange.sendResponseHeaders(response.statusCode(), response.body().length);
            exchange.getResponseBody().write(response.body());
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
