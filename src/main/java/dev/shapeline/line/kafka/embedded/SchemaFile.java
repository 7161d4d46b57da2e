package dev.shapeline.line.kafka.embedded;

import static java.util.Objects.requireNonNull;

import dev.shapeline.support.PlainJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaCompatibility;

/**
 * The built-in registry's schemas, in one JSON file that is replaced whole and synced before an id is given out. Ids
 * and versions count from 1, and an id keeps its schema for ever. Safe to share between threads.
 */
final class SchemaFile {
    private static final int FORMAT = 1;

    /** The subject of the versions whose own was deleted. No route can name it. */
    private static final String NO_SUBJECT = "";

    private final Path file;
    private List<Version> versions = List.of();

    /** One version of a subject, with the field names of Confluent's API. */
    record Version(String subject, int version, int id, String schema) {}

    record Content(int format, List<Version> versions) {}

    SchemaFile(Path file) {
        this.file = file;
        if (Files.exists(file)) {
            try {
                Content content = PlainJson.MAPPER.readValue(file.toFile(), Content.class);
                if (content.format() != FORMAT) {
                    throw new IOException("it has format " + content.format() + ", from a later version");
                }
                versions = content.versions();
            } catch (IOException e) {
                throw new UncheckedIOException("cannot read " + file + ": " + e.getMessage(), e);
            }
        }
    }

    synchronized List<Version> all() {
        return versions.stream().filter(v -> !v.subject().equals(NO_SUBJECT)).toList();
    }

    /** Also of a deleted subject. */
    synchronized Optional<String> withId(String id) {
        return versions.stream()
                .filter(v -> String.valueOf(v.id()).equals(id))
                .map(Version::schema)
                .findFirst();
    }

    List<String> subjects() {
        return all().stream().map(Version::subject).distinct().toList();
    }

    List<Version> of(String subject) {
        return all().stream().filter(v -> v.subject().equals(subject)).toList();
    }

    /** The version that differs from a schema in white space at most. */
    static Optional<Version> find(List<Version> among, Schema schema) {
        return among.stream()
                .filter(v -> parse(v.schema()).toString().equals(schema.toString()))
                .findFirst();
    }

    /** Why a schema is not FULL_TRANSITIVE with a subject's versions; empty if it is. */
    List<String> conflicts(String subject, Schema schema) {
        return of(subject).stream()
                .map(v -> parse(v.schema()))
                .flatMap(old -> Stream.of(
                        SchemaCompatibility.checkReaderWriterCompatibility(schema, old),
                        SchemaCompatibility.checkReaderWriterCompatibility(old, schema)))
                .flatMap(check -> check.getResult().getIncompatibilities().stream())
                .map(conflict -> conflict.getType() + " at " + conflict.getLocation() + ": " + conflict.getMessage())
                .distinct()
                .toList();
    }

    /** Adds a version. A schema that another subject has keeps its id. */
    synchronized Version add(String subject, String text) throws IOException {
        int unused = versions.stream().mapToInt(Version::id).max().orElse(0) + 1;
        int id = find(versions, parse(text)).map(Version::id).orElse(unused);
        Version added = new Version(subject, of(subject).size() + 1, id, text);
        store(Stream.concat(versions.stream(), Stream.of(added)).toList());
        return added;
    }

    /** Frees a subject for any schema. Records that were written with its schemas can still be read. */
    synchronized void forget(String subject) throws IOException {
        store(versions.stream()
                .map(v -> v.subject().equals(subject) ? new Version(NO_SUBJECT, v.version(), v.id(), v.schema()) : v)
                .toList());
    }

    private void store(List<Version> next) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        Files.write(
                draft,
                PlainJson.MAPPER.writeValueAsBytes(new Content(FORMAT, next)),
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.WRITE,
                StandardOpenOption.SYNC);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel folder =
                FileChannel.open(requireNonNull(file.toAbsolutePath().getParent()))) {
            folder.force(true);
        } catch (AccessDeniedException windows) {
            // It cannot open a folder, and makes a move durable itself.
        }
        versions = next;
    }

    static Schema parse(String text) {
        return new Schema.Parser().parse(text);
    }
}
