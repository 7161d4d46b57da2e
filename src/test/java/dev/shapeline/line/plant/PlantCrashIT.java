package dev.shapeline.line.plant;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static dev.shapeline.testing.TestLine.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.shapeline.testing.Mosquitto;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, in its heap of 512 MB. */
@Slow
class PlantCrashIT {
    @TempDir
    Path folder;

    @Test
    void afterKillNineNothingFromBeforeReachesAGateAsFresh() throws Exception {
        Mbpoll plc = new Mbpoll();
        try (Mosquitto broker = new Mosquitto(folder).start();
                TestLine line = Parts.line(Map.of(
                        "mqtt.url",
                        broker.url(),
                        "mqtt.prefix",
                        "p",
                        "modbus.port",
                        String.valueOf(plc.port),
                        "http.token",
                        Parts.TOKEN,
                        "http.port",
                        "0",
                        "deadline.ms",
                        "3600000",
                        // So that the second service answers the first part again.
                        "kafka.commit.interval.ms",
                        "3600000"))) {
            Callable<List<JsonNode>> heard = broker.subscribe("p/decisions");
            List<String> serve = new ArrayList<>(line.command("serve"));
            serve.replaceAll(word -> word.startsWith("http.token=") ? "http.token=" + Parts.TOKEN : word);
            try (Program first = new Program(folder, serve)) {
                first.awaitReady();
                eventually(() -> broker.retained("p/status").equals("online"));
                broker.publish("p/contours", Parts.json(ELL, 1));
                assertThat(plc.take()[Mbpoll.BIN]).isEqualTo(3);
                eventually(() -> heard.call().size() == 1);
            }
            eventually(() -> broker.retained("p/status").equals("offline"));
            line.send(List.of(Parts.shape(WEDGE, 2)));

            try (Program second = new Program(folder, serve)) {
                String url = second.awaitReady();
                assertThat(List.of(plc.take(), plc.take()))
                        .extracting(Mbpoll::trigger, shown -> shown[Mbpoll.BIN])
                        .containsExactlyInAnyOrder(tuple(1, 0), tuple(2, 0));
                eventually(() -> broker.retained("p/status").equals("online"));
                broker.publish("p/contours", Parts.json(WEDGE, 3));
                assertThat(plc.take()[Mbpoll.BIN]).isEqualTo(7);
                eventually(() -> heard.call().stream()
                                .map(one -> one.path("id"))
                                .distinct()
                                .count()
                        == 3);
                assertThat(heard.call())
                        .filteredOn(one -> !one.path("late").asBoolean())
                        .extracting(one -> one.path("id").asText())
                        .containsExactly("t1", "t3");

                bearsTheLargestUploadsAtOnce(url + "/parts");
                Program.Result end = second.terminate();
                assertThat(end.status()).isZero();
                assertThat(end.err()).doesNotContain(Parts.TOKEN, "OutOfMemory");
            }
        }
    }

    private static void bearsTheLargestUploadsAtOnce(String url) throws IOException {
        assertThat(Parts.post(
                                url,
                                "image/png",
                                Parts.png(new BufferedImage(4_000, 3_000, BufferedImage.TYPE_BYTE_BINARY)))
                        .body())
                .contains("4000 x 3000", "heap");
        BufferedImage specks = new BufferedImage(3_200, 2_400, BufferedImage.TYPE_BYTE_GRAY);
        new SplittableRandom(1).ints(1_500_000, 0, 3_200 * 2_400).forEach(i -> specks.setRGB(i % 3_200, i / 3_200, -1));
        assertThat(Parts.post(url, "image/png", Parts.png(specks)).body()).contains("is it a silhouette");
        BufferedImage large = new BufferedImage(3_200, 2_400, BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = large.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setColor(Color.ORANGE);
        pen.fillOval(500, 500, 900, 700);
        byte[] photo = Parts.png(large);
        byte[] holes = ("{\"points\": [], \"holes\": [" + "[],".repeat(2_000_000) + "[]]}").getBytes(UTF_8);
        List<CompletableFuture<HttpResponse<String>>> replies = IntStream.range(0, 15)
                .mapToObj(i -> i < 12
                        ? Parts.start(url, Parts.TOKEN, "image/png", photo)
                        : Parts.start(url, Parts.TOKEN, "application/json", holes))
                .toList();

        assertThat(replies).extracting(reply -> reply.join().statusCode()).containsOnly(200, 400, 429);
        assertThat(Parts.answers(Parts.post(url, Parts.json(ELL, 4)))
                        .path(0)
                        .path("bin")
                        .asInt())
                .isEqualTo(3);
    }
}
