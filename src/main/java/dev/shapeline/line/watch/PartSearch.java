package dev.shapeline.line.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.line.client.GivenHistory;
import dev.shapeline.line.event.Given;
import dev.shapeline.line.event.MatchEvent;
import dev.shapeline.line.event.Topic;
import dev.shapeline.line.event.UnknownGroup;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.TopicReader;
import dev.shapeline.line.watch.store.KafkaRecords;
import dev.shapeline.render.svg.PartPicture;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Finds past parts by reading the answers from the newest back. It needs no index, and so no running watch. */
public final class PartSearch {
    /** The most parts that one search should be asked for. */
    public static final int MOST = 1_000;

    /** Offsets of each partition that are read at a time. */
    private static final int SPAN = 2_000;

    private record Hit(long time, MatchEvent event) {}

    private PartSearch() {}

    /** The latest parts whose id or attribute {@code trigger} is this text. It stops reading once {@code patience} has passed. */
    public static FoundParts find(Cluster cluster, String text, int most, Duration patience) {
        long began = System.nanoTime();
        Topic<byte[], MatchEvent> answers = cluster.topics().matches();
        // Avro writes a string as it is, so most answers need not be decoded.
        String bytes = new String(text.getBytes(UTF_8), StandardCharsets.ISO_8859_1);
        TreeSet<Hit> hits = new TreeSet<>(Comparator.comparingLong(Hit::time)
                .thenComparingInt(hit -> hit.event().source().partition())
                .thenComparingLong(hit -> hit.event().source().offset())
                .reversed());
        Consumer<ConsumerRecord<byte[], byte[]>> search = record -> {
            if (record.value() != null && new String(record.value(), StandardCharsets.ISO_8859_1).contains(bytes)) {
                answers.decode(record.value())
                        .filter(event -> cluster.topics().isPart(record.topic(), event))
                        .filter(event -> text.equals(event.answer().id())
                                || text.equals(event.capture().trigger()))
                        .filter(event ->
                                hits.stream().noneMatch(hit -> hit.event().equals(event)))
                        .ifPresent(event -> hits.add(new Hit(record.timestamp(), event)));
                if (hits.size() > most) {
                    hits.pollLast();
                }
            }
        };
        boolean complete;
        try (TopicReader reader = TopicReader.ofParts(cluster)) {
            complete = reader.readBack(
                    SPAN, 1, search, () -> hits.size() >= most || System.nanoTime() - began >= patience.toNanos());
        }
        Map<Given.Key, Given> given = new GivenHistory(cluster)
                .find(
                        hits.stream().map(hit -> Given.Key.of(hit.event())).collect(Collectors.toSet()),
                        Instant.ofEpochMilli(hits.isEmpty() ? 0 : hits.last().time()),
                        patience);
        try (KafkaRecords records = new KafkaRecords(cluster)) {
            return new FoundParts(hits.stream().map(hit -> part(hit, records)).toList(), complete, given);
        }
    }

    private static FoundParts.Part part(Hit hit, KafkaRecords records) {
        MatchEvent event = hit.event();
        Optional<Shape> contour = records.contour(new UnknownGroup.Sample(
                event.answer().id(), event.shown().partition(), event.shown().offset(), event.galleryRevision()));
        Optional<Shape> entry = event.answer().candidates().stream()
                .findFirst()
                .flatMap(first ->
                        records.revision(event.galleryRevision()).flatMap(then -> then.entry(first.entryId())));
        List<PartPicture.View> views = PartPicture.views(
                event.part(),
                seen -> records.contour(seen.partition(), seen.offset()).orElse(null),
                id -> records.revision(event.galleryRevision())
                        .flatMap(then -> then.entry(id))
                        .orElse(null));
        return new FoundParts.Part(
                Instant.ofEpochMilli(hit.time()), event, contour.orElse(null), entry.orElse(null), views);
    }
}
