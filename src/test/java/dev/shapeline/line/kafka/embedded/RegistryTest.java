package dev.shapeline.line.kafka.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.shapeline.line.event.Codecs;
import dev.shapeline.line.registry.Registry;
import dev.shapeline.line.registry.RegistryClient;
import dev.shapeline.line.registry.RegistryException;
import dev.shapeline.testing.Http;
import dev.shapeline.testing.RegistryProxy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The registry client against the built-in registry, and that registry as other clients call it. */
class RegistryTest {
    private static final String CONTOUR = Codecs.CONTOUR.text();

    @TempDir
    Path folder;

    private EmbeddedRegistry registry;

    @BeforeEach
    void start() {
        registry = new EmbeddedRegistry(folder.resolve("schemas.json"), "127.0.0.1", 0);
    }

    @AfterEach
    void stop() {
        registry.close();
    }

    private static Registry client(String url, boolean autoRegister) {
        return new RegistryClient(List.of(url), null, autoRegister, null);
    }

    @Test
    void idsAreSharedBetweenSubjectsAndSurviveARestart() {
        int contour = client(registry.url(), true).id("a-value", CONTOUR);
        int match = client(registry.url(), true).id("b-value", Codecs.MATCH.text());
        stop();
        start();
        Registry client = client(registry.url() + "/", true);
        assertThat(client.id("c-value", CONTOUR)).isEqualTo(contour).isNotEqualTo(match);
        assertThat(client.schema(match)).contains(Codecs.MATCH.text());
        assertThat(client.schema(99)).isEmpty();
    }

    @Test
    void withoutAutoRegistrationASchemaIsOnlyFound() {
        Registry readOnly = client(registry.url(), false);
        assertThatThrownBy(() -> readOnly.id("a-value", CONTOUR))
                .hasMessageContainingAll("a-value", "auto.register.schemas");
        int id = client(registry.url(), true).id("a-value", CONTOUR.replaceAll("\"doc\": \"[^\"]*\"", "\"doc\": \"\""));
        assertThat(readOnly.id("a-value", CONTOUR)).isEqualTo(id);
        assertThat(Http.get(registry.url() + "/subjects/a-value/versions").body())
                .isEqualTo("[1]");
    }

    @Test
    void anIncompatibleSchemaIsRefused() {
        Registry client = client(registry.url(), true);
        client.id("a-value", CONTOUR);
        assertThatThrownBy(() -> client.id("a-value", Codecs.MATCH.text()))
                .hasMessageContainingAll("409", "Incompatible");
        assertThatThrownBy(() -> client.id("a-value", "{nonsense")).hasMessageContaining("422");
    }

    @Test
    void aFaultOfTheGatewayIsNeverTakenForAMissingSchema() throws IOException {
        try (RegistryProxy proxy = new RegistryProxy(registry.url(), "Bearer t0ken", null)) {
            Registry allowed = new RegistryClient(List.of(proxy.url()), "Bearer t0ken", true, null);
            int id = allowed.id("a-value", CONTOUR);
            assertThatThrownBy(() -> new RegistryClient(List.of(proxy.url()), "Bearer wrong", true, null).schema(id))
                    .isInstanceOf(RegistryException.class)
                    .hasMessageContaining("401")
                    .hasMessageNotContaining("wrong");
            assertThatThrownBy(() -> client(registry.url() + "/elsewhere", true).schema(id))
                    .isInstanceOf(RegistryException.class);
            proxy.down(true);
            assertThatThrownBy(() -> allowed.schema(id))
                    .isInstanceOf(RegistryException.class)
                    .hasMessageContaining("503");
            assertThat(new RegistryClient(List.of(proxy.url(), registry.url()), null, true, null).schema(id))
                    .contains(CONTOUR);
        }
    }

    @Test
    void passingFaultsAreRetriedAndTheNextNodeIsTried() throws IOException {
        try (RegistryProxy proxy = new RegistryProxy(registry.url(), null, null)) {
            proxy.failNext(408, 429, 502);
            int id = client(proxy.url(), true).id("a-value", CONTOUR);

            for (int status : new int[] {404, 408, 429}) {
                proxy.fail("/", status);
                assertThat(new RegistryClient(List.of(proxy.url(), registry.url()), null, true, null).schema(id))
                        .contains(CONTOUR);
            }
        }
    }

    @Test
    void aForbiddenIdIsUnknownOnlyWhileAKnownOneIsServed() throws IOException {
        try (RegistryProxy proxy = new RegistryProxy(registry.url(), null, null)) {
            Registry client = client(proxy.url(), true);
            client.id("a-value", CONTOUR);
            proxy.forbidUnknown();

            assertThat(client.schema(99)).isEmpty();
            int asked = proxy.requests();
            assertThat(client.schema(99)).isEmpty();
            assertThat(proxy.requests()).isEqualTo(asked);

            proxy.fail("/schemas/ids/", 403);
            assertThatThrownBy(() -> client.schema(98))
                    .isInstanceOf(RegistryException.class)
                    .hasMessageContaining("403");
        }
    }

    @Test
    void itGrantsAnyCompatibilityThatItKeepsAnyway() {
        String config = registry.url() + "/config/a-value";
        String check = registry.url() + "/compatibility/subjects/a-value/versions/latest";
        Function<String, String> body = schema ->
                new ObjectMapper().createObjectNode().put("schema", schema).toString();
        client(registry.url(), true).id("a-value", CONTOUR);

        // As kafkajs does at each start.
        assertThat(Http.get(config).body()).contains("40408");
        assertThat(Http.send("PUT", config, "{\"compatibility\": \"BACKWARD\"}").body())
                .contains("FULL_TRANSITIVE");
        assertThat(Http.get(config).statusCode()).isEqualTo(404);

        assertThat(Http.get(config + "?defaultToGlobal=true").body()).contains("FULL_TRANSITIVE");
        assertThat(Http.send("PUT", config, "{\"compatibility\": \"NONE\"}").statusCode())
                .isEqualTo(422);
        assertThat(Http.send("PUT", config, "{\"compatibility\": \"FULL_TRANSITIVE\"}")
                        .statusCode())
                .isEqualTo(200);
        assertThat(Http.get(config).body()).contains("FULL_TRANSITIVE");
        assertThat(Http.send("POST", check, body.apply(CONTOUR)).body()).contains("\"is_compatible\":true");
        assertThat(Http.send("POST", check, body.apply(Codecs.MATCH.text())).body())
                .contains("\"is_compatible\":false");
    }

    @Test
    void itListsWhatItHolds() throws IOException {
        Registry client = client(registry.url(), true);
        client.id("b-value", CONTOUR);
        client.id("a-value", CONTOUR);
        client.id("a-value", CONTOUR.replaceAll("\"doc\": \"[^\"]*\"", "\"doc\": \"\""));

        assertThat(get("/schemas").findValuesAsText("subject")).containsExactly("a-value", "a-value", "b-value");
        assertThat(get("/schemas?subjectPrefix=a&latestOnly=true").findValuesAsText("id"))
                .containsExactly("2");
        assertThat(get("/schemas?offset=1&limit=1").findValuesAsText("version")).containsExactly("2");
        assertThat(get("/schemas/ids/1/subjects").toString()).isEqualTo("[\"b-value\",\"a-value\"]");
        assertThat(get("/schemas/ids/2/versions").findValuesAsText("version")).containsExactly("2");
        assertThat(get("/schemas/ids/3/versions").path("error_code").asInt()).isEqualTo(40403);
        assertThat(get("/mode").path("mode").asText()).isEqualTo("READWRITE");
        assertThat(Http.get(registry.url() + "/schemas?limit=few").statusCode()).isEqualTo(400);
    }

    private JsonNode get(String path) throws IOException {
        return new ObjectMapper().readTree(Http.get(registry.url() + path).body());
    }

    @Test
    void itAnswersTheCallsOfConfluentsClients() throws IOException {
        ObjectMapper json = new ObjectMapper();
        String body = json.createObjectNode()
                .put("schema", CONTOUR)
                .put("schemaType", "AVRO")
                .toString();
        String subject = registry.url() + "/subjects/a-value";
        assertThat(Http.get(registry.url() + "/associations/resources/-/a").statusCode())
                .isEqualTo(404);
        assertThat(Http.send("POST", subject, body).body()).contains("40401");
        assertThat(Http.send("POST", subject + "/versions?normalize=False", body)
                        .body())
                .contains("\"id\":1");
        JsonNode latest = json.readTree(Http.get(subject + "/versions/latest").body());
        assertThat(latest.path("schema").asText()).isEqualTo(CONTOUR);
        assertThat(json.readTree(Http.send("POST", subject + "?normalize=False&deleted=False", body)
                        .body()))
                .isEqualTo(latest);
        assertThat(Http.get(subject + "/versions/2").body()).contains("40402");
        assertThat(Http.get(registry.url() + "/subjects").body()).isEqualTo("[\"a-value\"]");
    }

    @Test
    void noWebPageCanRegisterASchema() throws IOException {
        String url = registry.url() + "/subjects/a-value/versions";
        String body = "{\"schema\": \"\\\"int\\\"\"}";

        assertThat(Http.status("POST", url, body, "Content-Type: text/plain;charset=UTF-8"))
                .isEqualTo(415);
        assertThat(Http.status("POST", url, body, "Origin: http://other.example"))
                .isEqualTo(403);
        assertThat(Http.status("POST", url, body, "Origin: null", "Content-Type: application/json"))
                .isEqualTo(403);
        assertThat(Http.status("POST", url, body, "Host: other.example", "Content-Type: application/json"))
                .isEqualTo(403);
        assertThat(Http.get(registry.url() + "/subjects").body()).isEqualTo("[]");
        assertThat(Http.status("POST", url, body, "Content-Type: application/json"))
                .isEqualTo(200);
    }

    @Test
    void deletingASubjectFreesItAndKeepsItsIds() {
        int foreign = client(registry.url(), true).id("a-value", "\"int\"");

        assertThat(Http.send("DELETE", registry.url() + "/subjects/a-value", "").body())
                .isEqualTo("[1]");
        stop();
        start();

        assertThat(Http.get(registry.url() + "/subjects").body()).isEqualTo("[]");
        assertThat(client(registry.url(), true).id("a-value", CONTOUR)).isNotEqualTo(foreign);
        assertThat(client(registry.url(), true).schema(foreign)).contains("\"int\"");
    }
}
