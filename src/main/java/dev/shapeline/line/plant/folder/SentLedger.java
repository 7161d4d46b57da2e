package dev.shapeline.line.plant.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.shapeline.input.DropFolder;
import dev.shapeline.support.PlainJson;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which files have been sent, as JSON lines in which the last one about a file holds. Only one process can
 * have it open. Use it from one thread.
 */
final class SentLedger implements AutoCloseable {
    private static final String HEADER = "{\"format\":2}";

    /** Its entries lack {@code partial} and {@code node}, and have a checksum only for a JSONL file. */
    private static final String FIRST_HEADER = "{\"format\":1}";

    /** The file is written anew once it has gained this many lines, and as many as the folder has files. */
    private static final int SPARE_LINES = 1_000;

    private final Path file;
    private final FileChannel lock;
    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private int added;
    private Set<String> absent = Set.of();

    /**
     * How far a file has been sent.
     *
     * @param checksum of the version's bytes, or 0 if that is not known
     * @param sent how many of its first contours are on the topic
     * @param tag what its contours are marked with
     * @param from empty once it is sent; until then, for each partition the offset from which more of them may be there
     * @param partial whether the version has further contours
     * @param node see {@link DropFolder#node}
     */
    record Entry(
            DropFolder.Version version,
            long checksum,
            int sent,
            String tag,
            Map<Integer, Long> from,
            boolean partial,
            @Nullable String node) {
        boolean isFinished() {
            return from.isEmpty() && !partial;
        }
    }

    SentLedger(Path file) throws IOException {
        this.file = file;
        lock = FileChannel.open(beside(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (lock.tryLock() == null) {
                throw new IOException("another 'send --watch' is using it");
            }
            if (Files.exists(file)) {
                load(new String(Files.readAllBytes(file), UTF_8));
            }
            rewrite();
        } catch (IOException e) {
            lock.close();
            throw e;
        }
    }

    private void load(String text) throws IOException {
        // What follows the last line's end was cut short by a crash, before anything was sent on its word.
        List<String> whole =
                text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
        if (whole.isEmpty() || !List.of(HEADER, FIRST_HEADER).contains(whole.get(0))) {
            throw new IOException("it is no list of sent files, or one of a later release");
        }
        for (int i = 1; i < whole.size(); i++) {
            try {
                Entry entry = PlainJson.MAPPER.readValue(whole.get(i), Entry.class);
                entries.put(entry.version().name(), entry);
            } catch (JsonProcessingException e) {
                throw new IOException(
                        "line " + (i + 1) + " is damaged. Without the list, every file in the folder is sent", e);
            }
        }
    }

    @Nullable
    Entry get(String name) {
        return entries.get(name);
    }

    boolean isSent(DropFolder.Version version) {
        Entry entry = entries.get(version.name());
        return entry != null && entry.version().equals(version) && entry.isFinished();
    }

    DropFolder.@Nullable Progress progress(String name) {
        Entry entry = entries.get(name);
        return entry == null
                ? null
                : new DropFolder.Progress(entry.version(), entry.checksum(), entry.sent(), entry.isFinished());
    }

    Collection<Entry> entries() {
        return entries.values();
    }

    /** Returns once the entry is on the disk. */
    void put(Entry entry) throws IOException {
        Files.writeString(file, PlainJson.text(entry) + "\n", StandardOpenOption.APPEND, StandardOpenOption.DSYNC);
        entries.put(entry.version().name(), entry);
        added++;
    }

    /** Now and then, forgets the files that were not there the last time either. One may be on its way to a sub-folder. */
    void tidy(List<DropFolder.Version> present) throws IOException {
        if (added > present.size() + SPARE_LINES) {
            Set<String> there = present.stream().map(DropFolder.Version::name).collect(Collectors.toSet());
            entries.keySet().removeIf(name -> absent.contains(name) && !there.contains(name));
            absent = entries.keySet().stream()
                    .filter(name -> !there.contains(name))
                    .collect(Collectors.toSet());
            rewrite();
        }
    }

    private void rewrite() throws IOException {
        StringBuilder text = new StringBuilder(HEADER + "\n");
        for (Entry entry : entries.values()) {
            text.append(PlainJson.text(entry)).append('\n');
        }
        Path next = beside(".new");
        Files.writeString(
                next, text, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.DSYNC);
        Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        added = 0;
    }

    private Path beside(String ending) {
        return file.resolveSibling(file.getFileName() + ending);
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
