package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes one picture for each query. Whatever the ids are, no two pictures share a file and none leaves the folder. */
final class OverlayFolder {
    /** In characters, and in bytes of UTF-8: file systems allow 255 with the ending. */
    private static final int LONGEST_NAME = 120;

    private static final int MOST_BYTES = 230;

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
        String name = name(id);
        int use = uses.merge(name.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT), 1, Integer::sum);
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

    /** The end of an id, with its letters and digits in any script. Where the locale has no such file names, they are escaped as in a URL. */
    private String name(String id) {
        String name = Normalizer.normalize(id, Normalizer.Form.NFC).replaceAll("[^\\p{L}\\p{M}\\p{N}._-]", "_");
        try {
            return folder.getFileSystem().getPath(tail(name)).toString();
        } catch (InvalidPathException e) {
            return tail(URLEncoder.encode(name, UTF_8));
        }
    }

    private static String tail(String name) {
        int kept = Math.min(LONGEST_NAME, name.codePointCount(0, name.length()));
        String tail = name.substring(name.offsetByCodePoints(name.length(), -kept));
        while (tail.getBytes(UTF_8).length > MOST_BYTES) {
            tail = tail.substring(tail.offsetByCodePoints(0, 1));
        }
        tail = tail.replaceFirst("^[._-]+", "");
        return tail.isEmpty() ? "shape" : tail;
    }
}
