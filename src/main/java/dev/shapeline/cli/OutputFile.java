package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Writes the file that an {@code --out} flag names. */
final class OutputFile {
    private OutputFile() {}

    /** Writes text as UTF-8, to standard output if there is no file. */
    static void writeOrPrint(@Nullable Path file, String text) {
        if (file == null) {
            System.out.writeBytes(text.getBytes(UTF_8));
            System.out.flush();
        } else {
            write(file, text.getBytes(UTF_8));
        }
    }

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
