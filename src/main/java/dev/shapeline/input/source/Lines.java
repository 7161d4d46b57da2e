package dev.shapeline.input.source;

import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** The numbered lines of a text file, each of a bounded length. */
public final class Lines {
    public static final int LONGEST = 32 << 20;

    /** Holds most records whole, which spares joining their pieces. */
    private static final int BUFFER = 1 << 16;

    private final BufferedReader reader;
    private long number;
    private long sinceLineStart;

    public Lines(InputFile source, InputStream in) throws IOException {
        reader = new BufferedReader(
                new FilterReader(decode(in)) {
                    @Override
                    public int read(char[] buffer, int offset, int length) throws IOException {
                        if (sinceLineStart > LONGEST) {
                            throw source.error(number + 1, "the line is longer than " + (LONGEST >> 20) + " MB");
                        }
                        int count = super.read(buffer, offset, length);
                        sinceLineStart += count;
                        return count;
                    }
                },
                BUFFER);
    }

    /** UTF-8, or what the byte order mark says. */
    public static Reader decode(InputStream in) throws IOException {
        BOMInputStream text = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new InputStreamReader(text, Objects.requireNonNullElse(text.getBOMCharsetName(), "UTF-8"));
    }

    /** The next line, or null at the end. */
    @Nullable
    public String next() throws IOException {
        sinceLineStart = 0;
        String line = reader.readLine();
        number += line == null ? 0 : 1;
        return line;
    }

    /** Of the line last returned, from 1. */
    public long number() {
        return number;
    }
}
