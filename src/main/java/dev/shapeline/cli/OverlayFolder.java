package dev.shapeline.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes one picture for each query. Whatever the ids are, no two pictures share a file and none leaves the folder. */
final class OverlayFolder {
    private static final int LONGEST_NAME = 120;

    private final Path folder;
    private final Map<String, Integer> uses = new HashMap<>();

    /** Makes the folder. It must be apart from {@code inputs}, as pictures would replace drawings or be read as such. */
    OverlayFolder(Path folder, List<Path> inputs) {
        this.folder = folder;
        Path target = folder.toAbsolutePath().normalize();
        for (Path input : inputs) {
            Path full = input.toAbsolutePath().normalize();
            boolean drawing = full.toString().toLowerCase(Locale.ROOT).endsWith(".svg");
            if (target.startsWith(full) || (drawing && target.equals(full.getParent()))) {
                throw new IllegalArgumentException(
                        folder + ": the overlays would mix with the input " + input + "; choose another folder");
            }
        }
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(folder + ": cannot make a folder here", e);
        }
    }

    /** An id that comes again gets "~2", "~3" and so on, also where a file system ignores case. */
    void write(String id, String svg) {
        String name = id.replaceAll("[^A-Za-z0-9._-]", "_");
        name = name.substring(Math.max(0, name.length() - LONGEST_NAME)).replaceFirst("^[._-]+", "");
        name = name.isEmpty() ? "shape" : name;
        int use = uses.merge(name.toLowerCase(Locale.ROOT), 1, Integer::sum);
        Path file = folder.resolve(name + (use == 1 ? "" : "~" + use) + ".svg");
        try {
            Files.writeString(
                    file,
                    svg,
                    StandardOpenOption.CREATE,
                    StandardOpenOption.TRUNCATE_EXISTING,
                    LinkOption.NOFOLLOW_LINKS);
        } catch (IOException e) {
            throw new UncheckedIOException(file + ": cannot be written (" + e.getMessage() + ")", e);
        }
    }
}
