package dev.shapeline.input;

import static java.util.Objects.requireNonNull;

import dev.shapeline.core.shape.Shape;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A folder into which a camera writes files. It offers each version of a file once the writing seems to be over. It
 * lists the folder rather than asking to be told of changes, which no network share does. Use it from one thread.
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

    /**
     * A file at one size and time.
     *
     * @param name its path within the folder
     * @param modified in milliseconds since 1970
     */
    public record Version(String name, long size, long modified) {}

    /** One shape of a file, or why one cannot be read. */
    public record Item(@Nullable Shape shape, @Nullable String fault) {}

    /**
     * What a file holds.
     *
     * @param appendable whether a later version that begins with the same bytes begins with the same items
     */
    public record Drop(Version version, Path path, boolean photo, boolean appendable, List<Item> items) {}

    private static final class Sighting {
        final long since = System.nanoTime();
        boolean unreadable;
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
        List<Version> versions = new ArrayList<>();
        Folders.visibleFiles(folder, input.options()).forEach((path, attributes) -> {
            if (Format.of(new InputFile(path, true, null)) != null) {
                versions.add(new Version(
                        folder.relativize(path).toString(),
                        attributes.size(),
                        attributes.lastModifiedTime().toMillis()));
            }
        });
        versions.sort(Comparator.comparingLong(Version::modified));
        return versions;
    }

    /** Reads those of some listed files that are ready, and hands them over one by one. */
    public void offer(List<Version> wanted, Consumer<Drop> sink) {
        unsent.keySet().retainAll(Set.copyOf(wanted));
        wanted.forEach(version -> unsent.computeIfAbsent(version, first -> new Sighting()));
        for (Version version : wanted) {
            Sighting sighting = requireNonNull(unsent.get(version));
            Path path = folder.resolve(version.name());
            Format format = Format.of(new InputFile(path, true, null));
            long quiet = System.nanoTime() - sighting.since;
            boolean givenUp = quiet >= PATIENCE.toNanos();
            if (quiet < settles.toNanos()
                    || (format == Format.TABLE && quiet < TABLE_SETTLES.toNanos())
                    || (sighting.unreadable && !givenUp)) {
                continue;
            }
            List<Item> items = read(path, version);
            sighting.unreadable = items.isEmpty() || items.get(items.size() - 1).fault() != null;
            if ((!sighting.unreadable || givenUp) && isStill(path, version)) {
                boolean appendable = format == Format.RECORDS && !new InputFile(path, true, null).isCompressed();
                sink.accept(new Drop(version, path, format == Format.PHOTO, appendable, items));
            }
        }
    }

    private static boolean isStill(Path path, Version version) {
        return path.toFile().length() == version.size() && path.toFile().lastModified() == version.modified();
    }

    private List<Item> read(Path path, Version version) {
        List<Item> items = new ArrayList<>();
        try {
            if (version.size() > LARGEST) {
                throw new InputException(path + ": the file is larger than " + (LARGEST >> 20) + " MB");
            }
            input.files(List.of(path)).read(batch -> {
                try {
                    batch.shapes().forEach(shape -> items.add(new Item(input.placed(batch, shape), null)));
                } catch (InputException e) {
                    items.add(new Item(null, e.getMessage()));
                }
            });
        } catch (InputException e) {
            items.add(new Item(null, e.getMessage()));
        }
        return items;
    }
}
