package dev.shapeline.render.text;

import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.render.json.AnswerJson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/**
 * Prints answers, one a line, in UTF-8. It buffers: {@link #flush} when a reader is waiting, and at the end. Only
 * {@link #render} may be called from several threads at once.
 */
public final class AnswerPrinter {
    private static final int LINES_HELD = 64;
    private static final long NANOS_HELD = 500_000_000;

    /** A table for people, or JSON for programs. */
    public enum Format {
        TABLE,
        JSONL
    }

    /** An answer that has been formatted, and waits for its turn. */
    public static final class Line {
        private final Runnable append;

        private Line(Runnable append) {
            this.append = append;
        }
    }

    private final Format format;
    private final PrintStream out;
    private final TextTable table = AnswerTable.empty();
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();
    private int held;
    private long heldSince;

    public AnswerPrinter(Format format, PrintStream out) {
        this.format = format;
        this.out = out;
    }

    /** {@code extras} are further JSON fields: strings, numbers, booleans, and lists and maps of them. */
    public void print(Answer answer, Map<String, ?> extras) {
        print(render(answer, extras));
    }

    /** The costly half of printing, for a worker thread. */
    public Line render(Answer answer, Map<String, ?> extras) {
        if (format == Format.TABLE) {
            List<List<String>> rows = AnswerTable.rows(answer);
            return new Line(() -> rows.forEach(table::add));
        }
        byte[] json = AnswerJson.bytes(answer, extras);
        return new Line(() -> {
            buffer.writeBytes(json);
            buffer.write('\n');
        });
    }

    /** Prints a line that this printer rendered. */
    public void print(Line line) {
        line.append.run();
        long now = System.nanoTime();
        if (held++ == 0) {
            heldSince = now;
        }
        if (held >= LINES_HELD || now - heldSince > NANOS_HELD) {
            flush();
        }
    }

    /**
     * Writes what is held.
     *
     * @throws UncheckedIOException when the disk is full or the reader has gone
     */
    public void flush() {
        if (held == 0) {
            return;
        }
        held = 0;
        table.take().forEach(line -> buffer.writeBytes((line + "\n").getBytes(StandardCharsets.UTF_8)));
        out.writeBytes(buffer.toByteArray());
        buffer.reset();
        if (out.checkError()) {
            throw new UncheckedIOException("standard output is closed or full", new IOException("write failed"));
        }
    }
}
