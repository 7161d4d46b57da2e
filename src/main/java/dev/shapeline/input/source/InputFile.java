package dev.shapeline.input.source;

import dev.shapeline.core.shape.Capture;
import dev.shapeline.core.shape.Limits;
import dev.shapeline.core.shape.Shape;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One input file.
 *
 * @param listed whether it was found in a folder, rather than named by the user
 * @param folderLabel the sub-folder that it was found under
 * @param content gives the bytes of one that is on no disk
 */
public record InputFile(
        Path path,
        boolean listed,
        @Nullable String folderLabel,
        @Nullable Supplier<byte[]> content) {
    private static final int QUOTED = 40;
    private static final int LARGEST = 256 << 20;

    public InputFile(Path path, boolean listed, @Nullable String folderLabel) {
        this(path, listed, folderLabel, null);
    }

    /** One that has come over the network. Its name is only a name, and is never opened. */
    public static InputFile held(String name, Supplier<byte[]> content) {
        return new InputFile(Path.of(name), true, null, content);
    }

    /** Makes something of a file's bytes. */
    public interface Parser<T> {
        public T parse(byte[] file) throws IOException;
    }

    /** The path as the user gave it, which is also the id of a shape that has none of its own. */
    public String name() {
        return isStandardInput() ? "stdin" : path.toString();
    }

    /** The file's name without its extensions. */
    public String stem() {
        String name = uncompressedName();
        return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    /** Whether the format has y up, so that reading it negates y. */
    public boolean hasYUp() {
        return extension().equals("dxf");
    }

    /** In lower case, and before any {@code .gz}; empty when there is none. */
    public String extension() {
        return uncompressedName().substring(stem().length()).replace(".", "").toLowerCase(Locale.ROOT);
    }

    public boolean isCompressed() {
        return name().toLowerCase(Locale.ROOT).endsWith(".gz") || extension().equals("svgz");
    }

    public boolean isStandardInput() {
        return path.toString().equals("-");
    }

    /** The id of one of the file's {@code count} shapes. */
    public String id(int index, int count) {
        return count == 1 ? name() : name() + "#" + (index + 1);
    }

    public String place(long line) {
        return name() + ", line " + line;
    }

    /** The trigger and the time among some of the file's values, by their names. */
    public Capture capture(Map<String, String> stated) {
        try {
            Capture all = Capture.of(stated).tidied();
            return Capture.NONE.at(all.capturedAt()).withTrigger(all.trigger());
        } catch (IllegalArgumentException e) {
            throw error(String.valueOf(e.getMessage()));
        }
    }

    public InputException error(String cause) {
        return new InputException(name() + ": " + cause);
    }

    public InputException error(long line, String cause) {
        return new InputException(place(line) + ": " + cause);
    }

    public InputException error(IOException e) {
        if (e instanceof AccessDeniedException) {
            return new InputException(e.getMessage() + ": permission denied");
        }
        if (e instanceof FileSystemLoopException) {
            return new InputException(e.getMessage() + ": the link leads back to a folder above it");
        }
        if (e instanceof NoSuchFileException) {
            return error("no such file");
        }
        return error(e instanceof EOFException ? "the file is cut short" : String.valueOf(e.getMessage()));
    }

    /** Reads the whole file, unpacked, and parses it. */
    public <T> T parse(Parser<T> parser) {
        if (content != null) {
            return parse(content.get(), parser);
        }
        try (InputStream raw = Files.newInputStream(path);
                InputStream in = isCompressed() ? new GZIPInputStream(raw) : raw) {
            // Where the size is known, the bytes are held once instead of twice.
            boolean plain = !isCompressed() && Files.isRegularFile(path);
            byte[] file =
                    Files.size(path) > LARGEST ? null : plain ? Files.readAllBytes(path) : in.readNBytes(LARGEST + 1);
            if (file == null || file.length > LARGEST) {
                throw tooLarge("the file is larger than " + (LARGEST >> 20) + " MB");
            }
            return parse(file, parser);
        } catch (IOException e) {
            throw error(e);
        } catch (OutOfMemoryError e) {
            throw outOfMemory();
        }
    }

    /** Parses bytes that stand for the file. */
    public <T> T parse(byte[] content, Parser<T> parser) {
        try {
            return parser.parse(content);
        } catch (IOException e) {
            throw error(e);
        } catch (OutOfMemoryError e) {
            throw outOfMemory();
        }
    }

    private InputException outOfMemory() {
        return tooLarge("too little memory to read it: give Java more, as with JAVA_OPTS=-Xmx4g");
    }

    /** The error for a file that holds no shapes at all. In a folder it is only a warning. */
    public InputException foreign(String cause) {
        return new InputException(name() + ": " + cause, InputException.Kind.FOREIGN);
    }

    public InputException tooLarge(String cause) {
        return new InputException(name() + ": " + cause, InputException.Kind.TOO_LARGE);
    }

    /** Checks an id or a label that was read at {@code place}. */
    public static String checkedName(String place, String name) {
        if (name.length() > Limits.NAME) {
            throw new InputException(place + ": " + quote(name) + " is longer than " + Limits.NAME + " characters");
        }
        if (name.indexOf('\uFFFD') >= 0) {
            throw new InputException(place + ": " + quote(name) + " is not UTF-8: save the file as UTF-8");
        }
        return name;
    }

    /** A label as it is taught: {@link #composed}, and without the spaces around it, which nobody sees. */
    public static String label(String text) {
        return composed(Shape.trimmed(text));
    }

    /** In Unicode's normal form C. macOS writes the accents in file names as characters of their own. */
    public static String composed(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0x7f) {
                return Normalizer.normalize(text, Normalizer.Form.NFC);
            }
        }
        return text;
    }

    /** The start of a piece of the user's text, for a message. */
    public static String quote(String text) {
        return '"' + (text.length() > QUOTED ? text.substring(0, QUOTED) + "..." : text) + '"';
    }

    private String uncompressedName() {
        String name = isStandardInput() ? name() : String.valueOf(path.getFileName());
        return name.replaceFirst("(?i)\\.gz$", "");
    }
}
