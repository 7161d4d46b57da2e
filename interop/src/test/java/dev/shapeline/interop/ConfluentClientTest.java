package dev.shapeline.interop;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.avro.registry.confluent.shaded.io.confluent.kafka.schemaregistry.avro.AvroSchema;
import org.apache.flink.avro.registry.confluent.shaded.io.confluent.kafka.schemaregistry.client.CachedSchemaRegistryClient;
import org.apache.flink.avro.registry.confluent.shaded.io.confluent.kafka.schemaregistry.client.SchemaRegistryClient;
import org.apache.flink.avro.registry.confluent.shaded.io.confluent.kafka.schemaregistry.client.rest.exceptions.RestClientException;
import org.junit.jupiter.api.Test;

/** Confluent's own Java client, against the built-in registry of a running line. */
class ConfluentClientTest {
    private static final String CONTOURS = "shapeline-contours-value";

    private final SchemaRegistryClient client =
            new CachedSchemaRegistryClient(requireNonNull(System.getProperty("registry"), "-Dregistry"), 100);

    private static AvroSchema file(String name) throws Exception {
        return new AvroSchema(Files.readString(Path.of("../schemas", name + ".avsc")));
    }

    @Test
    void itFindsTheLinesSchemasInEveryWay() throws Exception {
        String matches = "shapeline-matches-value";
        int id = client.getId(matches, file("match"));

        assertThat(client.getSchemaById(id)).isEqualTo(file("match"));
        assertThat(client.getLatestSchemaMetadata(matches).getId()).isEqualTo(id);
        assertThat(client.getAllSubjects()).contains(CONTOURS, matches);
        assertThat(client.getAllSubjectsById(id)).containsExactlyInAnyOrder(matches, "shapeline-parts-value");
        assertThat(client.getAllVersionsById(id))
                .extracting(use -> use.getSubject(), use -> use.getVersion())
                .contains(tuple(matches, 1));
        assertThat(client.getSchemas("shapeline-matches", false, true)).containsExactly(file("match"));
        assertThat(client.getMode()).isEqualTo("READWRITE");
        assertThat(client.getCompatibility(null)).isEqualTo("FULL_TRANSITIVE");
    }

    @Test
    void aCameraRegistersASmallerSchemaButNoOther() throws Exception {
        AvroSchema smaller = new AvroSchema("""
                {"type": "record", "name": "Contour", "namespace": "dev.shapeline.events", "fields": [
                  {"name": "id", "type": "string"},
                  {"name": "points", "type": {"type": "array", "items": {"type": "array", "items": "double"}}}]}""");

        assertThat(client.testCompatibility(CONTOURS, smaller)).isTrue();
        assertThat(client.register(CONTOURS, smaller)).isNotEqualTo(client.register(CONTOURS, file("contour")));
        assertThat(client.getAllVersions(CONTOURS)).containsExactly(1, 2);
        assertThatThrownBy(() -> client.register(CONTOURS, file("match")))
                .isInstanceOfSatisfying(
                        RestClientException.class,
                        refusal -> assertThat(refusal.getStatus()).isEqualTo(409));
    }
}
