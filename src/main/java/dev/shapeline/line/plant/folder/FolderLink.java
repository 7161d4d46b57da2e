package dev.shapeline.line.plant.folder;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.DropFolder;
import dev.shapeline.line.client.LineClient;
import dev.shapeline.line.client.SendMark;
import dev.shapeline.line.client.Sender;
import dev.shapeline.line.event.Contour;
import dev.shapeline.line.kafka.Cluster;
import dev.shapeline.line.kafka.ClusterException;
import dev.shapeline.line.kafka.TopicReader;
import dev.shapeline.line.plant.link.Link;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Sends what is dropped into a folder. Before it sends a file it notes where the topic ends, so that after a crash the
 * topic itself says which of the file's contours have arrived. It waits out a folder or a broker that is away, but stops if it cannot note what it sends.
 */
public final class FolderLink implements Link {
    private static final long LOOK_NANOS = Duration.ofMillis(50).toNanos();
    private static final long RETRY_NANOS = Duration.ofSeconds(1).toNanos();

    private final Cluster cluster;
    private final DropFolder folder;
    private final @Nullable Pattern trigger;
    private final Listener listener;
    private final Path ledgerFile;
    private final SentLedger ledger;
    private final Moves moves;
    private final Sender sender;
    private final CompletableFuture<Void> running;
    private volatile @Nullable String trouble;
    private volatile boolean closed;

    /** Hears of the work, on the sender's thread. */
    public interface Listener {
        /** Contours with these indexes are about to be written. */
        void sending(Path file, Sender.Sending sending, List<Integer> indexes);

        void warn(String message);
    }

    /** {@code trigger} finds a file's trigger in its name: its first group, or else all that it matches. */
    public FolderLink(
            LineClient line, DropFolder folder, Path ledgerFile, @Nullable Pattern trigger, Listener listener) {
        cluster = line.cluster();
        sender = line.sender();
        this.folder = folder;
        this.trigger = trigger;
        this.listener = listener;
        this.ledgerFile = ledgerFile;
        try {
            ledger = new SentLedger(ledgerFile);
        } catch (IOException e) {
            throw ledgerFault(e);
        }
        moves = new Moves(folder, ledger);
        running = CompletableFuture.runAsync(this::run, task -> new Thread(task, "folder").start());
    }

    @Override
    public Optional<String> trouble() {
        return Optional.ofNullable(trouble);
    }

    /** Blocks until it is closed, or throws the fault that stopped it. */
    public void awaitEnd() {
        try {
            running.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException fault ? fault : e;
        }
    }

    private void run() {
        while (!closed) {
            long pause = RETRY_NANOS;
            try {
                pause = look();
                trouble = null;
            } catch (IOException | ClusterException e) {
                String now = e instanceof ClusterException ? e.getMessage() : "cannot list the folder: " + e;
                if (!Objects.equals(now, trouble) && !closed) {
                    listener.warn(now + ". Trying again");
                }
                trouble = now;
            }
            LockSupport.parkNanos(pause);
        }
    }

    /** Returns how long to rest: in a crowded folder, listing takes at most half of the time. */
    private long look() throws IOException {
        long start = System.nanoTime();
        List<DropFolder.Version> present = folder.list();
        long listing = System.nanoTime() - start;
        for (SentLedger.Entry moved : moves.among(present)) {
            note(moved);
        }
        ledger.tidy(present);
        folder.offer(
                present.stream().filter(version -> !ledger.isSent(version)).toList(), ledger::progress, this::send);
        return Math.max(LOOK_NANOS, listing);
    }

    private void send(DropFolder.Drop drop) {
        DropFolder.Progress after = drop.after();
        DropFolder.Version version = after.version();
        String node = folder.node(version.name());
        SentLedger.Entry before = drop.continued() ? ledger.get(version.name()) : null;
        String tag = before == null ? UUID.randomUUID().toString() : before.tag();
        if (!drop.items().isEmpty()) {
            boolean interrupted = before != null && !before.from().isEmpty();
            Map<Integer, Long> from = interrupted ? requireNonNull(before).from() : ends();
            Set<Long> arrived = interrupted ? arrived(tag, from) : Set.of();
            Sender.Sending sending = sender.begin(tag);
            note(new SentLedger.Entry(version, after.checksum(), drop.first(), tag, from, true, node));
            send(drop, sending, arrived);
        }
        note(new SentLedger.Entry(version, after.checksum(), after.items(), tag, Map.of(), !after.finished(), node));
    }

    private void send(DropFolder.Drop drop, Sender.Sending sending, Set<Long> arrived) {
        List<Contour> contours = contours(drop);
        List<Integer> missing = IntStream.range(drop.first(), drop.first() + contours.size())
                .filter(index -> !arrived.contains((long) index))
                .boxed()
                .toList();
        listener.sending(drop.path(), sending, missing);
        for (int index : missing) {
            DropFolder.Item item = drop.items().get(index - drop.first());
            Contour contour = contours.get(index - drop.first());
            Optional.ofNullable(item.fault()).ifPresent(listener::warn);
            if (item.ageKnown()) {
                sending.send(contour, index);
            } else {
                sending.sendPassed(contour, index);
            }
        }
        sending.flush();
    }

    private List<Contour> contours(DropFolder.Drop drop) {
        Capture named = Capture.NONE.withTrigger(trigger(drop.path()));
        if (drop.photo() && drop.items().stream().allMatch(item -> item.shape() != null)) {
            return Contour.ofPhoto(
                    drop.items().stream()
                            .map(item -> requireNonNull(item.shape()))
                            .toList(),
                    drop.items().get(0).capture().or(named));
        }
        List<Contour> contours = new ArrayList<>();
        for (DropFolder.Item item : drop.items()) {
            Shape shape = item.shape();
            Capture shared = item.capture().or(named);
            contours.add(
                    shape == null
                            ? Contour.unreadable(drop.path().toString(), shared, requireNonNull(item.fault()))
                            : Contour.of(shape.withCapture(shape.capture().or(shared)), 0));
        }
        return contours;
    }

    private @Nullable String trigger(Path file) {
        if (trigger == null) {
            return null;
        }
        Matcher found = trigger.matcher(String.valueOf(file.getFileName()));
        String text = found.find() ? found.group(Math.min(1, found.groupCount())) : null;
        if (text == null) {
            listener.warn(file + ": its name has no trigger");
        }
        return text;
    }

    private Map<Integer, Long> ends() {
        Map<Integer, Long> ends = new TreeMap<>();
        cluster.ends(cluster.topics().contours().name())
                .forEach((partition, end) -> ends.put(partition.partition(), end));
        return ends;
    }

    /** The indexes of the contours with a tag that the topic has. */
    private Set<Long> arrived(String tag, Map<Integer, Long> since) {
        Set<Long> indexes = new HashSet<>();
        try (TopicReader reader = new TopicReader(cluster, cluster.topics().contours())) {
            Map<TopicPartition, Long> end = reader.end();
            Map<TopicPartition, Long> from = new HashMap<>();
            end.keySet().forEach(partition -> from.put(partition, since.getOrDefault(partition.partition(), 0L)));
            reader.read(
                    from,
                    end,
                    record -> SendMark.of(record)
                            .filter(mark -> mark.tag().equals(tag))
                            .ifPresent(mark -> indexes.add(mark.index())));
        } catch (KafkaException e) {
            throw new ClusterException("cannot tell what has been sent", e);
        }
        return indexes;
    }

    private void note(SentLedger.Entry entry) {
        try {
            ledger.put(entry);
        } catch (IOException e) {
            throw ledgerFault(e);
        }
    }

    private UncheckedIOException ledgerFault(IOException cause) {
        String why = cause instanceof FileSystemException
                ? "it cannot be written: --ledger names another place"
                : cause.getMessage();
        return new UncheckedIOException(ledgerFile + ": " + why, cause);
    }

    @Override
    public void close() {
        closed = true;
        try {
            ledger.close();
        } catch (IOException e) {
            throw ledgerFault(e);
        }
    }
}
