package dev.shapeline.input;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shapeline.input.source.Lines;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/** Reads the lines of a text file as they are added, at a cost that does not grow with the file. For one thread. */
final class GrowingFile {
    /** A file that was written anew is told from one that has grown by this much of the start and the end of what was read. */
    private static final int COMPARED = 64 << 10;

    private final CRC32 sum = new CRC32();
    private long summed;
    private long ends;

    /** Where the first line starts that has not been seen to end, and how many lines and records lie before it. */
    private long offset;

    private long lines;
    private int records;

    /**
     * A line that is not blank.
     *
     * @param index among such lines, from 0
     * @param number among all lines, from 1
     * @param ended whether a line break follows it
     */
    record Line(int index, long number, String text, boolean ended) {}

    /** How many of the file's bytes have been read. */
    long size() {
        return summed;
    }

    /** Of those bytes. */
    long checksum() {
        return sum.getValue();
    }

    /** Whether a file still begins with what has been read. */
    boolean isContinuedBy(Path path) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            return file.length() >= summed && ends(file) == ends;
        }
    }

    /**
     * The next lines within the first {@code size} bytes, as many as {@link Lines#LONGEST} bytes hold. One without an end
     * comes only with {@code unended}, and then comes again.
     */
    List<Line> read(Path path, long size, boolean unended) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
            byte[] mark = bytes(file, 0, Math.min(2, size));
            Charset charset = Arrays.equals(mark, "\uFEFF".getBytes(UTF_16LE))
                    ? UTF_16LE
                    : Arrays.equals(mark, "\uFEFF".getBytes(UTF_16BE)) ? UTF_16BE : UTF_8;
            byte[] added = bytes(file, offset, Math.min(size - offset, Lines.LONGEST));
            int whole = endOfLastLine(added, "\n".getBytes(charset));
            // A line that is too long goes in pieces, each of which is a bad record.
            whole = whole == 0 && added.length == Lines.LONGEST ? added.length : whole;
            int taken = unended && offset + added.length == size ? added.length : whole;

            List<Line> found = new ArrayList<>();
            lines += split(new String(added, 0, whole, charset), true, found);
            records += found.size();
            split(new String(added, whole, taken - whole, charset), false, found);
            if (offset + taken > summed) {
                sum.update(added, (int) (summed - offset), (int) (offset + taken - summed));
                summed = offset + taken;
                ends = ends(file);
            }
            offset += whole;
            return found;
        }
    }

    /** Returns how many lines the text has. */
    private int split(String text, boolean ended, List<Line> found) {
        List<String> all =
                (text.startsWith("\uFEFF") ? text.substring(1) : text).lines().toList();
        int index = records;
        for (int i = 0; i < all.size(); i++) {
            if (!all.get(i).isBlank()) {
                found.add(new Line(index++, lines + i + 1, all.get(i), ended));
            }
        }
        return all.size();
    }

    private static int endOfLastLine(byte[] bytes, byte[] lineBreak) {
        int width = lineBreak.length;
        int end = bytes.length / width * width;
        while (end > 0 && !Arrays.equals(bytes, end - width, end, lineBreak, 0, width)) {
            end -= width;
        }
        return end;
    }

    private long ends(RandomAccessFile file) throws IOException {
        long length = Math.min(COMPARED, summed);
        CRC32 both = new CRC32();
        both.update(bytes(file, 0, length));
        both.update(bytes(file, summed - length, length));
        return both.getValue();
    }

    private static byte[] bytes(RandomAccessFile file, long from, long count) throws IOException {
        byte[] bytes = new byte[(int) count];
        file.seek(from);
        file.readFully(bytes);
        return bytes;
    }
}
