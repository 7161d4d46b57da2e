package dev.shapeline.line.plant;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.Samples.WEDGE;
import static dev.shapeline.testing.TestLine.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.core.teach.RecipePlans;
import dev.shapeline.input.json.ShapeJson;
import dev.shapeline.line.client.DeadLetters;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.event.DeadLetter;
import dev.shapeline.line.event.Decision;
import dev.shapeline.line.event.EventReader;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Source;
import dev.shapeline.testing.Http;
import dev.shapeline.testing.PhotoBytes;
import dev.shapeline.testing.Samples;
import dev.shapeline.testing.TestLine;
import dev.shapeline.testing.TestPlant;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpIT {
    private static final TestLine LINE =
            Parts.line(Map.of("http.token", Parts.TOKEN, "decisions.enabled", "true", "record.max.bytes", "100000"));
    private static final TestPlant PLANT = new TestPlant(LINE.cluster());
    private static final String PARTS = PLANT.url() + "/parts";

    @AfterAll
    static void stop() {
        PLANT.close();
        LINE.close();
    }

    private static int bin(Shape query) throws IOException {
        return Parts.answers(Parts.post(PARTS, ShapeJson.line(query)))
                .path(0)
                .path("bin")
                .asInt(-1);
    }

    @Test
    void aPostSeesTheChangeoverOfItsOwnCamera() throws IOException {
        Shape left = Samples.seen(WEDGE, "w").withCapture(Capture.of(Map.of("camera", "left")));

        for (int round = 0; round < 3; round++) {
            LINE.change(RecipePlans.use("tuesday", "left"));
            assertThat(bin(left)).isEqualTo(5);
            assertThat(bin(Samples.seen(WEDGE, "w"))).isEqualTo(7);
            String scaled = ShapeJson.line(Samples.seen(WEDGE, "w").withMmPerUnit(1.0));
            assertThat(Parts.answers(Parts.post(PARTS + "?camera=left", scaled))
                            .at("/0/bin")
                            .asInt())
                    .isEqualTo(5);
            LINE.change(RecipePlans.use(null, "left"));
            assertThat(bin(left)).isEqualTo(7);
        }
    }

    @Test
    void aPhotosPartsShareItsTriggerAndAnEmptyOneIsAnsweredToo() throws IOException {
        assertThat(Parts.answers(Parts.post(PARTS + "?id=p&trigger=41", "image/png", Parts.photo(ELL, WEDGE))))
                .extracting(
                        part -> part.path("id").asText(),
                        part -> part.path("bin").asInt(),
                        part -> part.at("/attributes/trigger").asText(),
                        part -> part.at("/attributes/part").asText() + " of "
                                + part.at("/attributes/parts").asText())
                .containsExactly(tuple("p#1", 3, "41", "1 of 2"), tuple("p#2", 7, "41", "2 of 2"));

        assertThat(Parts.answers(Parts.post(PARTS + "?trigger=42", "image/png", Parts.photo())))
                .singleElement()
                .satisfies(empty -> {
                    assertThat(empty.path("verdict").asText()).isEqualTo("INVALID");
                    assertThat(empty.path("reason").asText()).contains("no part");
                    assertThat(empty.at("/attributes/parts").asText()).isEqualTo("0");
                });
    }

    @Test
    void aPhotosOwnOrientationReachesTheLine() throws IOException {
        byte[] turned = PhotoBytes.withChunk(Parts.photo(ELL), "eXIf", PhotoBytes.exif(3, 0, true));
        assertThat(Parts.answers(Parts.post(PARTS + "?id=turned", "image/png", turned))
                        .at("/0/attributes/exifOrientation")
                        .asText())
                .isEqualTo("3");
    }

    @Test
    void aLateResultGoesOutAsBinZeroAndIsStoredAsItWasDecided() throws IOException {
        String seen = Instant.now().minus(Duration.ofHours(2)).toString();
        JsonNode answer = Parts.answers(Parts.post(PARTS + "?capturedAt=" + seen, Parts.json(ELL, 43)))
                .path(0);

        assertThat(answer.path("bin").asInt(-1)).isZero();
        assertThat(answer.path("late").asBoolean()).isTrue();
        assertThat(LINE.answers())
                .filteredOn(event -> event.answer().id().equals("t43"))
                .extracting(event -> event.answer().bin())
                .containsExactly(3);
        assertThat(flat("t43"))
                .extracting(Decision::bin, Decision::late, Decision::decidedBin, Decision::trigger)
                .containsExactly(0, true, 3, "43");
        assertThat(Http.get(PLANT.url() + "/metrics").body())
                .containsPattern("shapeline_late_total\\{link=\"http\"} [12]");
    }

    @Test
    void aTimeThatIsAheadOrAmongTheAttributesMakesLateOnEveryRoute() throws IOException {
        Instant ahead = Instant.now().plus(Duration.ofHours(1));
        Shape misplaced = Samples.seen(ELL, "t48")
                .withCapture(Capture.of(Map.of("Trigger", "48", "captured_at", "2020-01-01T00:00:00Z")));
        LINE.ask(List.of(misplaced));

        assertThat(Parts.answers(Parts.post(PARTS + "?capturedAt=" + ahead, Parts.json(ELL, 47)))
                        .at("/0/late")
                        .asBoolean())
                .isTrue();
        assertThat(flat("t48"))
                .extracting(Decision::trigger, Decision::bin, Decision::decidedBin)
                .containsExactly("48", 0, 3);
    }

    @Test
    void aDeadLetterIsBinZeroAndItsResendingIsLate() {
        String contours = LINE.topics().contours().name();
        Shape part = Parts.shape(ELL, 44);
        byte[] value = LINE.writer(Codecs.CONTOUR, contours).write(Contour.of(part, 0));
        DeadLetter letter = new DeadLetter(
                new Source(contours, 0, 100_000),
                DeadLetter.Cause.FAILED,
                "why",
                "dead",
                part.capture().attributes(),
                ByteBuffer.wrap(value),
                false);
        LINE.write(LINE.topics().parts().record(new byte[0], MatchEvent.of(letter)));
        LINE.write(new ProducerRecord<>(
                LINE.topics().deadLetters().name(),
                LINE.writer(Codecs.DEAD_LETTER, LINE.topics().deadLetters().name())
                        .write(letter)));

        assertThat(flat("dead"))
                .extracting(Decision::verdict, Decision::bin, Decision::cause, Decision::trigger)
                .containsExactly("DEAD_LETTER", 0, "FAILED", "44");
        new DeadLetters(LINE.cluster()).resend(any -> true);
        assertThat(flat("t44"))
                .extracting(Decision::bin, Decision::late, Decision::decidedBin)
                .containsExactly(0, true, 3);
    }

    private static Decision flat(String id) {
        EventReader<Decision> reader =
                new EventReader<>(Codecs.DECISION, LINE.cluster().registry());
        Supplier<Optional<Decision>> found =
                () -> LINE.records(LINE.topics().decisions().name()).stream()
                        .map(record -> reader.read(record.value()))
                        .filter(decision -> id.equals(decision.id()))
                        .findFirst();
        eventually(() -> PLANT.plant.troubles().isEmpty() && found.get().isPresent());
        return found.get().orElseThrow();
    }

    @Test
    void aRecordTooLargeForTheTopicStillGetsAnAnswer() throws IOException {
        Shape dense = Parts.shape(ELL, 45);
        JsonNode answer = Parts.answers(Parts.post(
                        PARTS, ShapeJson.line(dense.withRings(dense.outline().resample(9_000), List.of()))))
                .path(0);

        assertThat(answer.path("reason").asText()).contains("send fewer points");
        assertThat(answer.at("/attributes/trigger").asText()).isEqualTo("45");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                       | application/json | {"points": [[0, 0], [1   | 400 | ends too early
            ''                       | application/json | ''                       | 400 | expected a JSON object
            ''                       | application/json | {"points": []} {}        | 400 | one at a time
            ?mm_per_unit=1           | application/json | {"points": []}           | 400 | no parameter "mm_per_unit"
            ?mmPerUnit=0,1           | image/png        | x                        | 400 | decimal point
            ?mmPerUnit=1&camera=left | image/png        | x                        | 400 | not both
            ?trigger=1&trigger=2     | image/png        | x                        | 400 | needs one value
            ?capturedAt=1767225600   | image/png        | x                        | 400 | a time with its zone
            ''                       | image/png        | no picture               | 400 | not a PNG
            ''                       | image/x-pgm      | 'P5 90000 90000 255 '    | 413 | 90000 x 90000
            ''                       | text/plain       | {"points": []}           | 415 | Content-Type
            """)
    void badInputIsToldItsCause(String query, String type, String body, int status, String cause) {
        HttpResponse<String> reply = Parts.post(PARTS + query, type, body.getBytes(UTF_8));

        assertThat(reply.body()).contains(cause);
        assertThat(reply.statusCode()).isEqualTo(status);
    }

    @Test
    void onlyTheTokenWrites() {
        byte[] body = Parts.json(ELL, 46).getBytes(UTF_8);
        for (String wrong : List.of("x", Parts.TOKEN + "x", Parts.TOKEN.substring(1))) {
            assertThat(Parts.start(PARTS, wrong, "application/json", body)
                            .join()
                            .statusCode())
                    .isEqualTo(401);
        }
        assertThat(Http.send("POST", PARTS, "").headers().firstValue("WWW-Authenticate"))
                .contains("Bearer");
        assertThat(LINE.answers()).noneMatch(event -> event.answer().id().equals("t46"));
    }

    @Test
    void everyRouteOfTheDescriptionAnswersAsItSays() throws IOException {
        JsonNode paths = new ObjectMapper()
                .readTree(Http.get(PLANT.url() + "/openapi.json").body())
                .path("paths");

        assertThat(paths.size()).isGreaterThan(5);
        paths.properties()
                .forEach(path -> path.getValue().properties().forEach(method -> {
                    int status = Http.send(method.getKey().toUpperCase(Locale.ROOT), PLANT.url() + path.getKey(), "")
                            .statusCode();
                    assertThat(method.getValue().path("responses").has(String.valueOf(status)))
                            .as(path.getKey())
                            .isTrue();
                }));
    }
}
