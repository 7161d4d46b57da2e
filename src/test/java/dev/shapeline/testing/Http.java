package dev.shapeline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;

/** Plain requests to a server that a test has started. */
public final class Http {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Http() {}

    public static HttpResponse<String> get(String url) {
        return send("GET", url, "");
    }

    public static HttpResponse<String> send(String method, String url, String body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        return CLIENT.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
    }

    /** The status of a request with any headers, also those that Java's client will not send. Host is the server's unless it is given. */
    public static int status(String method, String url, String body, String... headers) throws IOException {
        URI to = URI.create(url);
        List<String> lines = new ArrayList<>(List.of(method + " " + to.getPath() + " HTTP/1.1", "Connection: close"));
        lines.addAll(List.of(headers));
        if (lines.stream().noneMatch(line -> line.startsWith("Host:"))) {
            lines.add("Host: " + to.getAuthority());
        }
        lines.addAll(List.of("Content-Length: " + body.getBytes(UTF_8).length, "", body));
        try (Socket socket = new Socket(to.getHost(), to.getPort())) {
            socket.getOutputStream().write(String.join("\r\n", lines).getBytes(UTF_8));
            return Integer.parseInt(new String(socket.getInputStream().readAllBytes(), UTF_8).substring(9, 12));
        }
    }
}
