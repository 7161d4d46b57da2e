package dev.shapeline.input.video;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.shapeline.core.shape.Capture;
import dev.shapeline.input.source.InputException;
import dev.shapeline.input.source.InputFile;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a YUV4MPEG2 stream, a frame at a time. A fault of the stream is an {@link InputException}. */
final class Y4mReader {
    static final String SIGNATURE = "YUV4MPEG2";

    private static final int LONGEST_LINE = 1_024;
    private static final Pattern ENCODER = Pattern.compile(" Xencoder=(-?\\d{1,18})\\b");

    private final InputFile source;
    private final InputStream in;
    private final Consumer<String> warnings;
    private Y4mFormat format;
    private long read;

    /** Reads the header. {@code in} should be buffered. */
    Y4mReader(InputFile source, InputStream in, Consumer<String> warnings) throws IOException {
        this.source = source;
        this.in = in;
        this.warnings = warnings;
        String header = line();
        if (header == null || !header.startsWith(SIGNATURE)) {
            throw source.error(header == null ? "the video is empty" : "not a YUV4MPEG2 video");
        }
        format = Y4mFormat.parse(source, header.substring(SIGNATURE.length()), warnings);
    }

    /** Null at the end. */
    @Nullable
    Frame next() throws IOException {
        String mark = line();
        // Recordings that were joined end to end, or a writer that has started again.
        while (mark != null && mark.startsWith(SIGNATURE)) {
            format = Y4mFormat.parse(source, mark.substring(SIGNATURE.length()), warnings);
            mark = line();
        }
        if (mark == null) {
            return null;
        }
        if (!mark.startsWith("FRAME")) {
            throw source.error("the video is damaged: frame " + read + " does not begin where its header says");
        }
        byte[] pixels;
        try {
            pixels = new byte[format.frameBytes()];
        } catch (OutOfMemoryError e) {
            throw source.tooLarge("too little memory for a frame: give Java more, as with JAVA_OPTS=-Xmx4g");
        }
        if (in.readNBytes(pixels, 0, pixels.length) < pixels.length) {
            throw source.error("the video is cut short in frame " + read);
        }
        read++;
        Matcher encoder = ENCODER.matcher(mark);
        return new Frame(
                format,
                pixels,
                encoder.find() ? Capture.NONE.withEncoder(Long.parseLong(encoder.group(1))) : Capture.NONE);
    }

    private @Nullable String line() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\n' && line.size() < LONGEST_LINE; next = in.read()) {
            if (next < 0 && line.size() == 0) {
                return null;
            }
            if (next < 0) {
                throw new EOFException();
            }
            line.write(next);
        }
        return line.toString(ISO_8859_1);
    }
}
