package dev.shapeline.line.plant;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static dev.shapeline.testing.TestLine.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.line.web.Ports;
import dev.shapeline.testing.Slow;
import dev.shapeline.testing.TestLine;
import dev.shapeline.testing.TestPlant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@Slow
class OpcUaIT {
    private static final Object[] RESULT = {"Waiting", "Result/Trigger", "Result/Bin", "Result/Late"};

    private final int port = Ports.requireFree("OPC UA", "127.0.0.1", 0);
    private final String url = "opc.tcp://127.0.0.1:" + port;

    @TempDir
    Path folder;

    private static void acknowledge(Asyncua plc) throws IOException {
        assertThat(plc.write("Acknowledge", plc.number("Result/Sequence"))).isEqualTo("Good");
    }

    @Test
    void resultsAndRecipesOutliveARestartOfEitherSide() throws IOException {
        try (TestLine line = Parts.line(Map.of(
                        "opcua.port", String.valueOf(port), "opcua.changeover", "true", "deadline.ms", "3600000"));
                Asyncua plc = new Asyncua()) {
            try (TestPlant plant = new TestPlant(line.cluster())) {
                try (Asyncua before = new Asyncua()) {
                    before.connect(url);
                    eventually(() -> before.number("Heartbeat") > 0);
                    assertThat(before.ask("mistyped").toString()).isEqualTo("[]");
                    assertThat(before.ask("subscribe").asText()).isEqualTo("subscribed");
                    for (int trigger = 1; trigger <= 3; trigger++) {
                        line.ask(List.of(Parts.shape(trigger == 1 ? ELL : WEDGE, trigger)));
                        int count = trigger;
                        eventually(() -> before.ask("events").size() == count);
                    }
                    assertThat(before.ask("events").get(1).toString())
                            .isEqualTo(
                                    "{\"PartId\":\"2\",\"ProductId\":\"wedge\",\"InternalRecipeId\":\"monday\",\"Bin\":7}");
                    assertThat(before.read(RESULT)).isEqualTo("[3,'1',3,false]");
                    assertThat(before.read("Ready", "Result/Parts", "Result/WorldX", "Recipe/Name"))
                            .isEqualTo("[true,1,'NaN','monday']");
                    assertThat(before.ask("mistyped").toString()).isEqualTo("[]");
                    assertThat(before.write("Result/Bin", 9)).startsWith("Bad");
                    assertThat(before.write("Acknowledge", 65_536 + before.number("Result/Sequence")))
                            .startsWith("BadOutOfRange");
                }

                plc.connect(url);
                plc.ask("subscribe", "Result/Trigger", "Result/Bin");
                acknowledge(plc);
                eventually(() -> plc.ask("values").path("Result/Bin").asInt() == 7
                        && plc.ask("values").path("Result/Trigger").asText().equals("2"));
                acknowledge(plc);
                eventually(() -> plc.number("Counts/Sorted") >= 2);
                assertThat(plc.read("Counts/Bins", "Counts/TurnedAway")).isEqualTo("[[3,7],0]");
                assertThat(plant.service.metrics()).contains("shapeline_opcua_waiting 1");

                assertThat(plc.write("Recipe/Request", 9)).startsWith("BadOutOfRange");
                assertThat(plc.write("Recipe/Request", 2)).isEqualTo("Good");
                eventually(() -> plc.read("Recipe/Number", "Recipe/Changeover").equals("[2,0]"));
                line.change(RecipePlans.use("monday", null));
            }
            try (TestPlant plant = new TestPlant(line.cluster())) {
                plc.connect(url);
                eventually(() -> plc.number("Waiting") > 0);
                assertThat(plc.read(RESULT)).isEqualTo("[1,'3',0,true]");
                acknowledge(plc);
                assertThat(plc.write("Recipe/Request", 2)).isEqualTo("Good");
                assertThat(plc.read("Recipe/Number", "Recipe/Changeover", "Waiting"))
                        .isEqualTo("[1,0,0]");
                assertThat(plant.service.metrics()).contains("shapeline_late_total{link=\"opcua\"} 1");
            }
        }
    }

    @Test
    void aSecuredServerNeedsEncryptionATrustedCertificateAndTheLogin() throws IOException {
        Path certificates = folder.resolve("server");
        String own = folder.toString();
        try (TestLine line = Parts.line(Map.of(
                        "opcua.port",
                        String.valueOf(port),
                        "opcua.folder",
                        certificates.toString(),
                        "opcua.username",
                        "line",
                        "opcua.password",
                        "sesame"));
                Asyncua plc = new Asyncua()) {
            byte[] first;
            try (TestPlant plant = new TestPlant(line.cluster())) {
                first = Files.readAllBytes(certificates.resolve("server.der"));
                if (!OS.WINDOWS.isCurrentOs()) {
                    assertThat(Files.getPosixFilePermissions(certificates.resolve("private/server.p12")))
                            .isEqualTo(PosixFilePermissions.fromString("rw-------"));
                }
                assertThat(plc.ask("endpoints", url).toString()).isEqualTo("[\"SignAndEncrypt UserName\"]");
                assertThat(plc.ask("connect", url).asText()).startsWith("Bad");
                assertThat(plc.ask("connect", url, "", "line", "sesame").asText())
                        .startsWith("Bad");
                for (int attempt = 0; attempt < 2; attempt++) {
                    assertThat(plc.ask("connect", url, own, "line", "sesame").asText())
                            .isNotEqualTo("connected");
                }
                try (Stream<Path> rejected = Files.list(certificates.resolve("rejected"))) {
                    Files.move(rejected.findAny().orElseThrow(), certificates.resolve("trusted/certs/plc.der"));
                }
                eventually(() ->
                        plc.ask("connect", url, own, "line", "sesame").asText().equals("connected"));
                assertThat(plc.write("Recipe/Request", 2)).startsWith("BadUserAccessDenied");
                assertThat(plc.ask("connect", url, own, "line", "barley").asText())
                        .startsWith("Bad");
                assertThat(plc.ask("connect", url, own).asText()).startsWith("Bad");
                assertThat(plc.ask("connect", url, own, "line", "sesame", "Basic256Sha256", "Sign")
                                .asText())
                        .isNotEqualTo("connected");
                assertThat(plant.service.metrics()).contains("shapeline_link_up{link=\"opcua\"}");
            }
            try (TestPlant plant = new TestPlant(line.cluster())) {
                assertThat(certificates.resolve("server.der")).hasBinaryContent(first);
                plc.connect(url, own, "line", "sesame", "Aes128Sha256RsaOaep");
                assertThat(plc.number("Recipe/Number")).isEqualTo(1);
                assertThat(plant.service.notReady()).isEmpty();
            }
        }
    }
}
