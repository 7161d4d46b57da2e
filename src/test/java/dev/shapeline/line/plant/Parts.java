package dev.shapeline.line.plant;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.geometry.Ring;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.line.plant.link.GateLog;
import dev.shapeline.line.plant.link.LinkMeters;
import dev.shapeline.line.plant.link.Standstills;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Polygon;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/** What the tests of the plant send, and the line that sorts it: an ell to bin 3, and a wedge to bin 7. */
final class Parts {
    static final String TOKEN = "a-secret-of-the-test";

    private static final HttpClient CLIENT =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private Parts() {}

    /** With the recipe monday, number 1, in use; and tuesday, number 2, which has only the wedge, in bin 5. */
    static TestLine line(Map<String, String> settings) {
        TestLine line = new TestLine(TestLine.freshSettings()
                .with(Setting.WATCH_ENABLED, false, "test")
                .with(settings, "test"));
        line.teach(Stream.of(ELL, WEDGE).map(Samples::atAnySize).toList());

        line.change(RecipePlans.set("monday", new Recipe(Map.of("ell", 3, "wedge", 7), 1)));
        line.change(RecipePlans.set("tuesday", new Recipe(Map.of("wedge", 5), 2)));
        line.change(RecipePlans.use("monday", null));
        return line;
    }

    /** For a link that is made without a plant. */
    static LinkMeters meters(String link) {
        return meters(link, new SimpleMeterRegistry());
    }

    static LinkMeters meters(String link, MeterRegistry registry) {
        return new LinkMeters(registry, link, new GateLog(registry, Optional::empty), Standstills.watch());
    }

    /** The query tTRIGGER. */
    static Shape shape(Shape drawing, int trigger) {
        return Samples.seen(drawing, "t" + trigger).withCapture(Capture.of(Map.of("trigger", String.valueOf(trigger))));
    }

    static String json(Shape drawing, int trigger) {
        return ShapeJson.line(shape(drawing, trigger));
    }

    /** A backlit PNG with these parts in a row. */
    static byte[] photo(Shape... drawings) throws IOException {
        BufferedImage image = new BufferedImage(400 * Math.max(1, drawings.length), 300, BufferedImage.TYPE_BYTE_GRAY);
        Graphics2D pen = image.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.fillRect(0, 0, image.getWidth(), image.getHeight());
        pen.setColor(Color.BLACK);
        for (int i = 0; i < drawings.length; i++) {
            Ring ring = drawings[i].outline();
            Polygon part = new Polygon();
            for (int k = 0; k < ring.size(); k++) {
                part.addPoint(400 * i + 50 + 4 * (int) ring.x(k), 50 + 4 * (int) ring.y(k));
            }
            pen.fill(part);
        }
        return png(image);
    }

    static byte[] png(BufferedImage image) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ImageIO.write(image, "png", file);
        return file.toByteArray();
    }

    static CompletableFuture<HttpResponse<String>> start(String url, String token, String type, byte[] body) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(url))
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", type)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        return CLIENT.sendAsync(request, HttpResponse.BodyHandlers.ofString());
    }

    static HttpResponse<String> post(String url, String type, byte[] body) {
        return start(url, TOKEN, type, body).join();
    }

    static HttpResponse<String> post(String url, String record) {
        return post(url, "application/json", record.getBytes(UTF_8));
    }

    static JsonNode answers(HttpResponse<String> reply) throws IOException {
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
        return new ObjectMapper().readTree(reply.body());
    }
}
