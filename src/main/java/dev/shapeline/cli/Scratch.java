package dev.shapeline.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A temporary folder, deleted on closing. */
record Scratch(Path folder) implements AutoCloseable {
    static Scratch create(String purpose) {
        try {
            return new Scratch(Files.createTempDirectory("shapeline-" + purpose));
        } catch (IOException e) {
            throw new UncheckedIOException("cannot make a temporary folder: " + e, e);
        }
    }

    @Override
    public void close() throws IOException {
        FileUtils.deleteDirectory(folder.toFile());
    }
}
