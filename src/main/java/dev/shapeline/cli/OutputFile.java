package dev.shapeline.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the file that an {@code --out} flag names. */
final class OutputFile {
    private OutputFile() {}

    /** Creates missing folders, and replaces a file that exists. */
    static void write(Path file, byte[] bytes) {
        try {
            Path folder = file.getParent();
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.write(file, bytes);
        } catch (IOException e) {
            throw new IllegalStateException(file + ": cannot be written (" + e + ")", e);
        }
    }
}
