package dev.shapeline.line.plant;

import static dev.shapeline.testing.Samples.ELL;
import static dev.shapeline.testing.TestLine.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shapeline.input.DropFolder;
import dev.shapeline.input.ShapeInput;
import dev.shapeline.input.source.ReadOptions;
import dev.shapeline.line.client.LineClient;
import dev.shapeline.line.client.Sender;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.kafka.CarriedHeaders;
import dev.shapeline.line.plant.folder.FolderLink;
import dev.shapeline.testing.TestLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A watched folder whose files grow and move. */
class GrowingFolderIT {
    private final TestLine line = new TestLine();
    private final LineClient client = new LineClient(line.cluster());

    @TempDir
    Path folder;

    @AfterEach
    void stop() {
        client.close();
        line.close();
    }

    private FolderLink watch(Duration settles) {
        DropFolder drops = new DropFolder(folder, new ShapeInput(ReadOptions.DEFAULT, null, null), settles);
        return new FolderLink(client, drops, folder.resolve(".sent"), null, new FolderLink.Listener() {
            @Override
            public void sending(Path file, Sender.Sending sending, List<Integer> indexes) {}

            @Override
            public void warn(String message) {}
        });
    }

    private Path append(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private static String record(int trigger) {
        return Parts.json(ELL, trigger) + "\n";
    }

    private List<ConsumerRecord<byte[], byte[]>> records() {
        return line.records(line.topics().contours().name());
    }

    private Contour contour(ConsumerRecord<byte[], byte[]> record) {
        return line.topics().contours().read(record.value());
    }

    private List<String> sent() {
        return records().stream()
                .map(this::contour)
                .map(contour -> contour.shape().capture().trigger() + (contour.defect() == null ? "" : "!"))
                .toList();
    }

    private void awaitSent(String trigger) {
        eventually(() -> sent().contains(trigger));
    }

    /** When a part counts as seen. One of unknown age was seen at the start of time. */
    private Instant seen(String trigger) {
        return records().stream()
                .filter(record ->
                        trigger.equals(contour(record).shape().capture().trigger()))
                .map(record -> CarriedHeaders.isResent(record)
                        ? Instant.EPOCH
                        : requireNonNull(contour(record).shape().capture().capturedAt()))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void linesGoOutWithoutAPauseAndOnceThoughTheFileIsRotated() throws IOException {
        try (FolderLink link = watch(Duration.ofDays(1))) {
            append("belt.jsonl", record(1) + record(2).substring(0, 30));
            awaitSent("1");
            append("belt.jsonl", record(2).substring(30) + "{\"points\": 5, \"trigger\": 3}\n");
            awaitSent("3!");
            Files.move(folder.resolve("belt.jsonl"), folder.resolve("belt-1.jsonl"));
            append("belt-1.jsonl", record(4));
            append("belt.jsonl", record(5));
            awaitSent("4");
            Files.move(folder.resolve("belt-1.jsonl"), folder.resolve("belt-2.jsonl"));
            append("belt-2.jsonl", record(6));
            awaitSent("6");
            awaitSent("5");

            assertThat(sent()).containsExactlyInAnyOrder("1", "2", "3!", "4", "5", "6");
            assertThat(link.trouble()).isEmpty();
        }
    }

    @Test
    void aMovedOrCopiedFileIsNotSentAgainAndATableIsNotAgedByItsSettling() throws IOException {
        Path done = Files.createDirectory(folder.resolve("done"));
        String shot = Parts.json(ELL, 1);
        try (FolderLink link = watch(Duration.ZERO)) {
            Path table = append("part.csv", "x,y,trigger\n0,0,7\n9,0,7\n0,9,7\n");
            Path first = append("a.json", shot);
            awaitSent("1");
            Path moved = Files.move(first, done.resolve("a.json"));
            Path staged = Files.copy(moved, folder.resolve(".copy"), StandardCopyOption.COPY_ATTRIBUTES);
            Files.move(staged, Files.createDirectory(folder.resolve("kept")).resolve("a.json"));
            // The same bytes under another name and time are another part.
            append("b.json", shot);
            awaitSent("7");
            eventually(() -> sent().size() >= 3);

            assertThat(sent()).containsExactlyInAnyOrder("1", "1", "7");
            assertThat(seen("7").toEpochMilli())
                    .isEqualTo(Files.getLastModifiedTime(table).toMillis() + 3_000);
            assertThat(link.trouble()).isEmpty();
        }
    }

    @Test
    void linesFromWhileNobodyWatchedAreNoYoungerThanTheLedgerOfTheFirstFormatSays() throws IOException {
        Instant hourAgo = Instant.now().minus(Duration.ofHours(1)).truncatedTo(ChronoUnit.SECONDS);
        Files.setLastModifiedTime(append("old.json", Parts.json(ELL, 9)), FileTime.from(hourAgo));
        long oldSize = Files.size(folder.resolve("old.json"));
        Files.move(
                folder.resolve("old.json"),
                Files.createDirectory(folder.resolve("done")).resolve("old.json"));
        CRC32 sum = new CRC32();
        sum.update(record(1).getBytes(UTF_8));
        append(".sent", """
                {"format":1}
                {"version":{"name":"belt.jsonl","size":%d,"modified":%d},"checksum":%d,"sent":1,"tag":"a","from":{}}
                {"version":{"name":"old.json","size":%d,"modified":%2$d},"checksum":0,"sent":1,"tag":"b","from":{}}
                """.formatted(record(1).length(), hourAgo.toEpochMilli(), sum.getValue(), oldSize));
        Path belt = append("belt.jsonl", record(1) + record(2) + record(3));

        try (FolderLink link = watch(Duration.ZERO)) {
            awaitSent("3");
            awaitSent("2");

            assertThat(sent()).containsExactlyInAnyOrder("2", "3");
            assertThat(seen("2")).isEqualTo(hourAgo);
            assertThat(seen("3").toEpochMilli())
                    .isEqualTo(Files.getLastModifiedTime(belt).toMillis());
            assertThat(link.trouble()).isEmpty();
        }
    }

    @Test
    void theEarlierLinesOfAFileThatWasThereAtTheStartDoNotPassForItsLast() throws IOException {
        Path belt = append("belt.jsonl", record(1));
        Instant first = Files.getLastModifiedTime(belt).toInstant();
        Files.setLastModifiedTime(append("belt.jsonl", record(2)), FileTime.from(first.plusSeconds(30)));

        try (FolderLink link = watch(Duration.ZERO)) {
            awaitSent("1");
            awaitSent("2");

            assertThat(seen("1")).isBeforeOrEqualTo(first);
            assertThat(seen("2")).isAfter(first);
            assertThat(link.trouble()).isEmpty();
        }
    }
}
