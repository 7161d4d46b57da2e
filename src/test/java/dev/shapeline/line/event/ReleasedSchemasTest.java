package dev.shapeline.line.event;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.line.event.FullEvents.Kind;
import dev.shapeline.testing.MemoryRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds schemas/ to every released version, each kept in a numbered folder of src/test/resources/schemas. To release a
 * changed schema, copy it into a new folder there. Never edit an old one.
 */
class ReleasedSchemasTest {
    private static final Path RELEASED = Path.of("src/test/resources/schemas");

    static Stream<Path> schemas() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("schemas"))) {
            return files.sorted().toList().stream();
        }
    }

    @ParameterizedTest
    @MethodSource("schemas")
    void theSchemaIsReleasedAndFullyCompatibleWithEveryRelease(Path schema) throws IOException {
        Schema current = new Schema.Parser().parse(schema.toFile());
        List<Schema> releases = new ArrayList<>();
        try (Stream<Path> files = Files.walk(RELEASED)) {
            for (Path file :
                    files.filter(path -> path.endsWith(schema.getFileName())).toList()) {
                releases.add(new Schema.Parser().parse(file.toFile()));
            }
        }
        assertThat(releases).contains(current).allSatisfy(old -> {
            assertThat(conflicts(current, old)).isEmpty();
            assertThat(conflicts(old, current)).isEmpty();
        });
    }

    @ParameterizedTest
    @MethodSource("dev.shapeline.line.event.FullEvents#kinds")
    void theFirstReleasesBytesStillMeanTheSame(Kind<?> kind) throws IOException {
        MemoryRegistry registry = new MemoryRegistry();
        registry.id("old", Files.readString(RELEASED.resolve("1/" + kind.name() + ".avsc")));
        byte[] sample = Files.readAllBytes(RELEASED.resolve("1/" + kind.name() + ".bin"));
        assertThat(new EventReader<>(kind.codec(), registry).read(sample)).isEqualTo(kind.event());
    }

    @ParameterizedTest
    @MethodSource("schemas")
    void everyFieldHasADocAndEveryEnumADefault(Path schema) throws IOException {
        check(new Schema.Parser().parse(schema.toFile()));
    }

    private static void check(Schema schema) {
        switch (schema.getType()) {
            case RECORD ->
                schema.getFields().forEach(field -> {
                    assertThat(field.doc()).as(field.name()).isNotBlank();
                    check(field.schema());
                });
            case ENUM ->
                assertThat(schema.getEnumDefault()).as(schema.getName()).isNotNull();
            case UNION -> schema.getTypes().forEach(ReleasedSchemasTest::check);
            case ARRAY -> check(schema.getElementType());
            default -> {}
        }
    }

    private static List<SchemaCompatibility.Incompatibility> conflicts(Schema reader, Schema writer) {
        return SchemaCompatibility.checkReaderWriterCompatibility(reader, writer)
                .getResult()
                .getIncompatibilities();
    }
}
