package dev.shapeline.formats;

import dev.shapeline.geometry.Limits;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One input file.
 *
 * @param listed whether it was found in a folder, rather than named by the user
 * @param folderLabel the sub-folder that it was found under
 */
public record Source(Path path, boolean listed, @Nullable String folderLabel) {
    private static final int QUOTED = 40;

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
    String extension() {
        return uncompressedName().substring(stem().length()).replace(".", "").toLowerCase(Locale.ROOT);
    }

    boolean isCompressed() {
        return name().toLowerCase(Locale.ROOT).endsWith(".gz") || extension().equals("svgz");
    }

    boolean isStandardInput() {
        return path.toString().equals("-");
    }

    /** The id of one of the file's {@code count} shapes. */
    String id(int index, int count) {
        return count == 1 ? name() : name() + "#" + (index + 1);
    }

    String place(long line) {
        return name() + ", line " + line;
    }

    InputException error(String cause) {
        return new InputException(name() + ": " + cause);
    }

    InputException error(long line, String cause) {
        return new InputException(place(line) + ": " + cause);
    }

    /** The error for a file that holds no shapes at all. In a folder it is only a warning. */
    InputException foreign(String cause) {
        return new InputException(name() + ": " + cause, true);
    }

    /** Checks an id or a label that was read at {@code place}. */
    static String checkedName(String place, String name) {
        if (name.length() > Limits.NAME) {
            throw new InputException(place + ": " + quote(name) + " is longer than " + Limits.NAME + " characters");
        }
        if (name.indexOf('\uFFFD') >= 0) {
            throw new InputException(place + ": " + quote(name) + " is not UTF-8: save the file as UTF-8");
        }
        return name;
    }

    /** The start of a piece of the user's text, for a message. */
    static String quote(String text) {
        return '"' + (text.length() > QUOTED ? text.substring(0, QUOTED) + "..." : text) + '"';
    }

    private String uncompressedName() {
        String name = isStandardInput() ? name() : String.valueOf(path.getFileName());
        return name.replaceFirst("(?i)\\.gz$", "");
    }
}
