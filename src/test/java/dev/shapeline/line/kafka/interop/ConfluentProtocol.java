package dev.shapeline.line.kafka.interop;

import static dev.shapeline.line.kafka.interop.Python.succeeds;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.core.gallery.Recipe;
import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Topics;
import dev.shapeline.line.settings.Setting;
import dev.shapeline.line.settings.Settings;
import dev.shapeline.testing.Http;
import dev.shapeline.testing.Program;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What must hold between the service and Confluent's Python client, whichever registry they share. */
abstract class ConfluentProtocol {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Path CONTOUR = Path.of("schemas/contour.avsc");
    private static final Path GALLERY = Path.of("schemas/gallery-event.avsc");
    private static final Path MATCH = Path.of("schemas/match.avsc");
    private static final Path DEAD_LETTER = Path.of("schemas/dead-letter.avsc");

    private static final String TEACH = """
            {"action": "TEACH", "entry": {"id": "é-1", "label": "équerre", "mmPerUnit": 1, "tolerance": 0.5,
             "points": [[0, 0], [60, 0], [60, 14], [20, 14], [20, 40], [0, 40]],
             "holes": [[[7, 22], [13, 22], [13, 34], [7, 34]]], "pickPoint": {"x": 10, "y": 7}}}""";

    /** That entry at twice the size, a quarter turn on, and moved by (200, 100). */
    private static final String SEEN = """
            {"id": "部品", "mmPerUnit": 0.5, "frame": {"width": 640, "height": 480},
             "points": [[200, 100], [200, 220], [172, 220], [172, 140], [120, 140], [120, 100]],
             "holes": [[[156, 114], [156, 126], [132, 126], [132, 114]]],
             "capturedAt": 1700000000123456, "attributes": {"encoder": "4711"}, "minGalleryRevision": 1}""";

    @TempDir
    Path folder;

    /** Settings for a new line on the registry under test. */
    abstract Settings freshSettings() throws IOException;

    /** Makes a subject FULL_TRANSITIVE. */
    abstract void protect(Python python, String subject) throws IOException;

    @ParameterizedTest(name = "auto.register.schemas={0}")
    @ValueSource(booleans = {true, false})
    void theExampleCameraSortsItsParts(boolean autoRegister) throws IOException {
        Settings settings = freshSettings().with(Setting.AUTO_REGISTER_SCHEMAS, autoRegister, "test");
        Python python = new Python(folder, settings);
        try (TestLine line = new TestLine(settings)) {
            Topics topics = line.topics();
            Map<String, Path> schemas = Map.of(
                    topics.contours().name(), CONTOUR,
                    topics.gallery().name(), GALLERY,
                    topics.matches().name(), MATCH,
                    topics.parts().name(), MATCH,
                    topics.deadLetters().name(), DEAD_LETTER);
            if (!autoRegister) {
                assertThatThrownBy(line::serve).hasMessageContaining("auto.register.schemas is false");
                assertThat(get(settings, "/subjects").toString()).doesNotContain(topics.prefix() + "-");
                for (Map.Entry<String, Path> schema : schemas.entrySet()) {
                    succeeds(python.peer(
                            "register",
                            schema.getKey() + "-value",
                            schema.getValue().toString()));
                }
            }
            succeeds(Program.run(folder, line.command("gallery", "add", "examples/gallery.jsonl")));
            line.change(RecipePlans.set("day", new Recipe(Map.of("bracket", 1), Recipe.UNNUMBERED)));
            line.change(RecipePlans.use("day", null));
            line.serve();

            assertThat(succeeds(python.camera(Path.of("examples/belt.jsonl"))).lines())
                    .satisfiesExactly(
                            text -> assertThat(text).isEqualTo("part-1: bin 1"),
                            text -> assertThat(text).isEqualTo("part-2: reject: MATCHED: no recipe gives it a bin"),
                            text -> assertThat(text).startsWith("part-3: reject: OUT_OF_TOLERANCE: "),
                            text -> assertThat(text).startsWith("part-4: reject: UNKNOWN: "));
            assertThat(python.consume(topics.gallery().name(), GALLERY))
                    .extracting(event -> event.at("/value/entry/label").asText())
                    .startsWith("bracket", "wedge");
            for (String topic : schemas.keySet()) {
                assertThat(get(settings, "/subjects/" + topic + "-value/versions"))
                        .as("both languages use one version of %s", topic)
                        .hasSize(1);
            }
        }
    }

    @Test
    void theExampleCameraKeepsItsFieldsWhenAnotherRegistersFewer() throws IOException {
        Settings settings = freshSettings();
        try (TestLine line = new TestLine(settings)) {
            succeeds(Program.run(folder, line.command("gallery", "add", "examples/gallery.jsonl")));
            line.serve();
            JsonNode smaller = JSON.readTree(CONTOUR.toFile());
            ((ArrayNode) smaller.path("fields")).removeIf(field -> field.has("default"));
            line.cluster().registry().id(line.topics().contours().name() + "-value", smaller.toString());
            Path large = Files.writeString(folder.resolve("large.jsonl"), """
{"id": "large", "points": [[0, 0], [70, 0], [70, 6], [10, 28], [0, 28]], "mmPerUnit": 1.25}""");

            Python python = new Python(folder, settings.with(Setting.AUTO_REGISTER_SCHEMAS, false, "test"));

            assertThat(succeeds(python.camera(large))).startsWith("large: reject: ");
            assertThat(line.answers().get(0).capture().attributes()).containsKey("trigger");
        }
    }

    @Test
    void eventsCrossInBothDirections() throws IOException {
        Settings settings = freshSettings();
        Python python = new Python(folder, settings);
        try (TestLine line = new TestLine(settings)) {
            Topics topics = line.topics();
            // Python registers the gallery's schema first, and only looks up the contour's after the service.
            succeeds(python.produce(topics.gallery().name(), GALLERY, true, TEACH));
            line.serve();
            succeeds(python.produce(topics.contours().name(), CONTOUR, false, SEEN));
            byte[] unknownSchema = {0, 0, 15, 66, 64, 2, 'x'};
            line.write(new ProducerRecord<>(topics.contours().name(), "stray".getBytes(UTF_8), unknownSchema));
            await().atMost(TestLine.PATIENCE)
                    .until(() ->
                            !line.answers().isEmpty() && !line.deadLetters().isEmpty());

            assertThat(python.consume(topics.matches().name(), MATCH))
                    .singleElement()
                    .satisfies(event -> isTheAnswerToSeen(event, line.answers().get(0)));
            assertThat(python.consume(topics.deadLetters().name(), DEAD_LETTER))
                    .singleElement()
                    .satisfies(event -> {
                        assertThat(event.at("/key").asText()).isEqualTo("stray");
                        assertThat(event.at("/value/cause").asText()).isEqualTo("UNDECODABLE");
                        assertThat(event.at("/value/reason").asText()).contains("id 1000000");
                        assertThat(event.at("/value/value").asText()).isEqualTo(new String(unknownSchema, UTF_8));
                    });
            assertThat(get(settings, "/subjects/" + topics.gallery().name() + "-value/versions"))
                    .hasSize(1);
        }
    }

    private static void isTheAnswerToSeen(JsonNode event, MatchEvent ours) {
        assertThat(event.at("/key").asText()).isEqualTo("cam");
        assertThat(event.at("/headers/trace").asText()).isEqualTo("t1");
        Fit fit = requireNonNull(ours.answer().fit());
        JsonNode match = event.path("value");
        Map.of(
                        "/id", "部品",
                        "/verdict", "MATCHED",
                        "/label", "équerre",
                        "/candidates/0/entryId", "é-1",
                        "/pose/mirrored", "false",
                        "/capturedAt", "2023-11-14T22:13:20.123456+00:00",
                        "/attributes/encoder", "4711",
                        "/source/topic", ours.source().topic(),
                        "/galleryRevision", "1",
                        "/settings", ours.settings())
                .forEach((at, text) -> assertThat(match.at(at).asText()).as(at).isEqualTo(text));
        Map.of(
                        "/pose/scale", 2.0,
                        "/pose/rotationDeg", 90.0,
                        "/pose/tx", 200.0,
                        "/pose/ty", 100.0,
                        "/pose/symmetry", 1.0,
                        "/tolerance", 0.5,
                        "/pickPoint/x", 186.0,
                        "/pickPoint/y", 120.0)
                .forEach((at, number) ->
                        assertThat(match.at(at).asDouble()).as(at).isCloseTo(number, within(0.1)));
        assertThat(match.path("deviation")).isEqualTo(JSON.valueToTree(fit.deviation()));
        assertThat(match.path("correspondences")).isEqualTo(JSON.valueToTree(fit.correspondences()));
    }

    @Test
    void aCameraMayEvolveItsSchemaButNotBreakIt() throws IOException {
        Settings settings = freshSettings();
        Python python = new Python(folder, settings);
        try (TestLine line = new TestLine(settings)) {
            String contours = line.topics().contours().name();
            line.serve();
            protect(python, contours + "-value");
            succeeds(python.produce(line.topics().gallery().name(), GALLERY, false, TEACH));
            String withLens = "{\"lens\": \"macro\", " + SEEN.substring(1);

            Program.Result refused = python.produce(contours, changed("{}"), true, withLens);
            assertThat(refused.status()).isNotZero();
            assertThat(refused.err()).contains("HTTP status code 409");

            succeeds(python.produce(contours, changed("{\"default\": \"\"}"), true, withLens));
            await().atMost(TestLine.PATIENCE).until(() -> !line.answers().isEmpty());
            assertThat(line.answers().get(0).answer().label()).isEqualTo("équerre");
            assertThat(line.answers().get(0).capture().attributes()).containsEntry("encoder", "4711");
            assertThat(ByteBuffer.wrap(line.records(contours).get(0).value()).getInt(1))
                    .isNotEqualTo(line.writer(Codecs.CONTOUR, contours).schemaId());
        }
    }

    /** The contour's schema without its label, and with a first field "lens" that has these further properties. */
    private Path changed(String properties) throws IOException {
        JsonNode schema = JSON.readTree(CONTOUR.toFile());
        ArrayNode fields = (ArrayNode) schema.path("fields");
        fields.removeIf(field -> field.path("name").asText().equals("label"));
        fields.insert(
                0, ((ObjectNode) JSON.readTree(properties)).put("name", "lens").put("type", "string"));
        return Files.write(Files.createTempFile(folder, "contour", ".avsc"), List.of(schema.toString()));
    }

    private static JsonNode get(Settings settings, String path) throws IOException {
        return JSON.readTree(
                Http.get(settings.text(Setting.SCHEMA_REGISTRY_URL) + path).body());
    }
}
