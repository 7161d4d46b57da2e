package dev.shapeline.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Writes a file that appears, or replaces an older one, only once it is whole and on the disk. */
public final class WholeFile {
    /** Writes the content to the file that it is given. */
    public interface Content {
        void writeTo(Path draft) throws IOException;
    }

    private WholeFile() {}

    /** Creates missing folders. */
    public static void write(Path file, Content content) {
        Path draft = Path.of(file + "." + ProcessHandle.current().pid() + ".partial");
        draft.toFile().deleteOnExit();
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new IllegalArgumentException(file + ": is not a regular file");
            }
            Path folder = file.getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            content.writeTo(draft);
            try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(file + ": cannot be written (" + e + ")", e);
        }
    }
}
