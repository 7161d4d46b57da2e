package dev.shapeline.input;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.json.Envelope;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Lines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A folder into which a camera writes files. It offers each line of a JSONL file as soon as it is whole, and each version
 * of another file once the writing seems to be over. It lists the folder rather than asking to be told of changes, which
 * no network share does. Use it from one thread.
 */
public final class DropFolder {
    /** A table that is cut short at the end of a row looks whole. Every other format shows it. */
    private static final Duration TABLE_SETTLES = Duration.ofSeconds(3);

    /** A file whose end does not parse is taken for half written until it has been left alone this long. */
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    /** A file's shapes are held in memory together. */
    private static final long LARGEST = 128 << 20;

    private final Path folder;
    private final ShapeInput input;
    private final Duration settles;
    private final Map<Version, Sighting> unsent = new HashMap<>();
    private final Map<String, GrowingFile> growing = new HashMap<>();
    private Map<String, String> nodes = Map.of();

    /** When the latest listing and the one before it began, by {@link System#nanoTime}. */
    private @Nullable Long listed;

    private @Nullable Long listedBefore;

    /**
     * A file at one size and time.
     *
     * @param name its path within the folder
     * @param modified in milliseconds since 1970
     */
    public record Version(String name, long size, long modified) {}

    /**
     * How far a file has been dealt with.
     *
     * @param checksum of the version's bytes
     * @param items how many of its first items need not be offered again
     * @param finished whether the version has no further items
     */
    public record Progress(Version version, long checksum, int items, boolean finished) {}

    /**
     * One shape of a file, or why one cannot be read.
     *
     * @param capture what the file says of it, for where the shape itself does not
     * @param ageKnown false when it may be any amount older than its capture says
     */
    public record Item(@Nullable Shape shape, @Nullable String fault, Capture capture, boolean ageKnown) {}

    /**
     * What a file holds that has not been dealt with.
     *
     * @param continued whether it goes on from the progress that was given
     * @param first the place of the first of these items among those of the file
     * @param after the progress once they are dealt with
     */
    public record Drop(Path path, boolean photo, boolean continued, int first, List<Item> items, Progress after) {}

    private static final class Sighting {
        final long since = System.nanoTime();

        /** The start of a listing that lacked this version, if there has been one. */
        final @Nullable Long absentAt;

        boolean unreadable;
        boolean read;

        Sighting(@Nullable Long absentAt) {
            this.absentAt = absentAt;
        }

        boolean isQuietFor(Duration time) {
            return System.nanoTime() - since >= time.toNanos();
        }
    }

    /** {@code settles} is how long a file must stay as it is before it is read. */
    public DropFolder(Path folder, ShapeInput input, Duration settles) {
        if (!Files.isDirectory(folder)) {
            throw new InputException(folder + ": no such folder");
        }
        this.folder = folder;
        this.input = input;
        this.settles = settles;
    }

    /** The files of a known type that are there now, oldest first. */
    public List<Version> list() throws IOException {
        long start = System.nanoTime();
        List<Version> versions = new ArrayList<>();
        Map<String, String> found = new HashMap<>();
        Folders.visibleFiles(folder, input.options()).forEach((path, attributes) -> {
            if (Format.of(new InputFile(path, true, null)) != null) {
                String name = folder.relativize(path).toString();
                versions.add(new Version(
                        name, attributes.size(), attributes.lastModifiedTime().toMillis()));
                found.put(name, Objects.toString(attributes.fileKey(), ""));
            }
        });
        versions.sort(Comparator.comparingLong(Version::modified));
        nodes = found;
        listedBefore = listed;
        listed = start;
        return versions;
    }

    /** What the file system knows a listed file by, under any name. Empty where it does not say. */
    public String node(String name) {
        return nodes.getOrDefault(name, "");
    }

    /** Whether a listed file's name is that of one whose lines are offered as they are added. */
    public boolean grows(String name) {
        InputFile file = new InputFile(folder.resolve(name), true, null);
        return Format.of(file) == Format.RECORDS && !file.isCompressed();
    }

    /** Of a file's first bytes, or -1 if it has fewer or cannot be read. */
    public long checksum(String name, long length) {
        try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(folder.resolve(name)), new CRC32())) {
            return IOUtils.skip(in, length) == length ? in.getChecksum().getValue() : -1;
        } catch (IOException e) {
            return -1;
        }
    }

    /** Reads what is ready of some files of the latest listing, and hands it over. What the sink throws for is offered again. */
    public void offer(List<Version> wanted, Function<String, @Nullable Progress> progress, Consumer<Drop> sink) {
        Map<String, Sighting> earlier = unsent.entrySet().stream()
                .collect(Collectors.toMap(one -> one.getKey().name(), Map.Entry::getValue));
        unsent.keySet().retainAll(Set.copyOf(wanted));
        growing.keySet().retainAll(nodes.keySet());
        for (Version version : wanted) {
            // Lines that an earlier version has left unread are as old as that one.
            Sighting last = earlier.get(version.name());
            unsent.computeIfAbsent(
                    version, first -> new Sighting(last == null || last.read ? listedBefore : last.absentAt));
        }
        for (Version version : wanted) {
            Sighting sighting = requireNonNull(unsent.get(version));
            if (sighting.unreadable && !sighting.isQuietFor(PATIENCE)) {
                continue;
            }
            if (grows(version.name())) {
                offerLines(version, sighting, progress.apply(version.name()), sink);
            } else {
                offerWhole(version, sighting, progress.apply(version.name()), sink);
            }
        }
    }

    private void offerWhole(Version version, Sighting sighting, @Nullable Progress before, Consumer<Drop> sink) {
        Path path = folder.resolve(version.name());
        Format format = Format.of(new InputFile(path, true, null));
        Duration unavoidable = format == Format.TABLE ? TABLE_SETTLES : Duration.ZERO;
        if (!sighting.isQuietFor(settles) || !sighting.isQuietFor(unavoidable)) {
            return;
        }
        Capture capture = capture(version.modified() + unavoidable.toMillis());
        List<Item> items = new ArrayList<>();
        try {
            if (version.size() > LARGEST) {
                throw new InputException(path + ": the file is larger than " + (LARGEST >> 20) + " MB");
            }
            input.files(List.of(path)).read(batch -> items.addAll(items(batch, capture, true)));
        } catch (InputException e) {
            items.add(new Item(
                    null,
                    e.getMessage(),
                    envelope(path, format, version).or(capture.withCamera(input.cameraName())),
                    true));
        }
        sighting.unreadable = items.isEmpty() || items.get(items.size() - 1).fault() != null;
        if (!sighting.unreadable || sighting.isQuietFor(PATIENCE)) {
            Progress after = new Progress(version, checksum(version.name(), version.size()), items.size(), true);
            if (path.toFile().length() == version.size() && path.toFile().lastModified() == version.modified()) {
                boolean continued = before != null && before.version().equals(version);
                sink.accept(new Drop(path, format == Format.PHOTO, continued, 0, items, after));
            }
        }
    }

    private static Capture envelope(Path path, @Nullable Format format, Version version) {
        try {
            return format == Format.JSON && version.size() <= Upload.LARGEST_RECORD
                    ? Envelope.of(Files.readAllBytes(path)).capture()
                    : Capture.NONE;
        } catch (IOException gone) {
            return Capture.NONE;
        }
    }

    private void offerLines(Version version, Sighting sighting, @Nullable Progress given, Consumer<Drop> sink) {
        Path path = folder.resolve(version.name());
        // It is put back only once the sink has had what was read.
        GrowingFile file = growing.remove(version.name());
        try {
            boolean goesOn = given != null && file != null && file.size() <= version.size() && file.isContinuedBy(path);
            Progress before = given != null
                            && (goesOn
                                    || checksum(version.name(), given.version().size()) == given.checksum())
                    ? given
                    : null;
            file = goesOn ? requireNonNull(file) : new GrowingFile();
            int first = before == null ? 0 : before.items();
            List<GrowingFile.Line> lines;
            long read;
            do {
                read = file.size();
                lines = file.read(path, version.size(), sighting.isQuietFor(settles)).stream()
                        .filter(line -> line.index() >= first)
                        .toList();
            } while (lines.isEmpty() && file.size() > read && file.size() < version.size());

            Long earliest = earliest(path, version, sighting, before);
            List<Item> items = new ArrayList<>();
            int done = first;
            for (GrowingFile.Line line : lines) {
                // A file's time is that of its last line.
                boolean last = items.size() == lines.size() - 1 && file.size() == version.size();
                Capture capture = capture(last || earliest == null ? version.modified() : earliest);
                Batch batch =
                        ShapeFiles.line(new InputFile(path, false, null), line.number(), line.text(), input.options());
                Item item = items(batch, capture, last || earliest != null).get(0);
                // A last line that does not parse may yet be finished.
                sighting.unreadable = !line.ended() && item.fault() != null;
                done += sighting.unreadable ? 0 : 1;
                if (!sighting.unreadable || sighting.isQuietFor(PATIENCE)) {
                    items.add(item);
                }
            }
            boolean finished = file.size() == version.size() && items.size() == lines.size();
            if (!items.isEmpty() || finished) {
                Version reached = new Version(version.name(), file.size(), version.modified());
                Progress after = new Progress(reached, file.checksum(), done, finished);
                sink.accept(new Drop(path, false, before != null, first, items, after));
            }
            sighting.read = version.size() - read <= Lines.LONGEST;
            if (!items.isEmpty() || finished || before != null) {
                growing.put(version.name(), file);
            }
        } catch (IOException e) {
            if (sighting.isQuietFor(PATIENCE)) {
                Item fault = new Item(null, path + ": cannot be read: " + e, capture(version.modified()), true);
                sink.accept(new Drop(path, false, false, 0, List.of(fault), new Progress(version, -1, 0, true)));
            }
        }
    }

    /** When the lines that a file has gained were written at the earliest, by the file's clock. Null if nothing says. */
    private @Nullable Long earliest(Path path, Version version, Sighting sighting, @Nullable Progress before)
            throws IOException {
        Long written = before != null && before.finished()
                ? Long.valueOf(before.version().modified())
                : created(path);
        if (sighting.absentAt == null) {
            return written == null ? null : Math.min(written, version.modified());
        }
        long unseen = Duration.ofNanos(sighting.since - sighting.absentAt).toMillis();
        return Math.min(version.modified(), Math.max(version.modified() - unseen, written == null ? 0 : written));
    }

    /** Where a file system keeps no such time, Java gives the time of the last change in its place. */
    private @Nullable Long created(Path path) throws IOException {
        BasicFileAttributes probe = Files.readAttributes(folder, BasicFileAttributes.class);
        return probe.creationTime().toMillis() <= 0 || probe.creationTime().equals(probe.lastModifiedTime())
                ? null
                : Files.readAttributes(path, BasicFileAttributes.class)
                        .creationTime()
                        .toMillis();
    }

    private static Capture capture(long time) {
        return Capture.NONE.at(Instant.ofEpochMilli(time));
    }

    private List<Item> items(Batch batch, Capture capture, boolean ageKnown) {
        try {
            return batch.shapes().stream()
                    .map(shape -> new Item(
                            input.placed(batch, shape),
                            null,
                            capture,
                            ageKnown || shape.capture().capturedAt() != null))
                    .toList();
        } catch (InputException e) {
            Capture saved = batch.record() == null
                    ? Capture.NONE
                    : Envelope.of(batch.record()).capture();
            return List.of(new Item(null, e.getMessage(), saved.or(capture.withCamera(input.cameraName())), ageKnown));
        }
    }
}
