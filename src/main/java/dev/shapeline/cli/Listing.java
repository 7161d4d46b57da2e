package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.render.text.AnswerPrinter;
import dev.shapeline.render.text.TextTable;
import dev.shapeline.support.PlainJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints rows on standard output in UTF-8: as a table, which it holds until {@link #print}, or as JSON lines. */
final class Listing {

    private final AnswerPrinter.Format format;
    private final List<String> columns;
    private final TextTable table;

    /** The columns are named as the JSON fields are. */
    Listing(AnswerPrinter.Format format, String... columns) {
        this.format = format;
        this.columns = List.of(columns);
        table = new TextTable(
                this.columns.stream()
                        .map(name -> name.replaceAll("(\\p{Upper})", " $1").toUpperCase(Locale.ROOT))
                        .toList(),
                columns.length);
    }

    void add(@Nullable Object... cells) {
        if (format == AnswerPrinter.Format.JSONL) {
            ObjectNode row = PlainJson.MAPPER.createObjectNode();
            for (int i = 0; i < cells.length; i++) {
                row.set(columns.get(i), PlainJson.MAPPER.valueToTree(cells[i]));
            }
            line(row.toString());
        } else {
            table.add(Stream.of(cells)
                    .map(cell -> cell instanceof Instant time
                            ? time.truncatedTo(ChronoUnit.SECONDS).toString()
                            : Objects.toString(cell, "-"))
                    .toList());
        }
    }

    /** A row whose JSON has more fields than the table has columns. */
    void addWhole(Map<String, ? extends @Nullable Object> fields, @Nullable Object... cells) {
        if (format == AnswerPrinter.Format.JSONL) {
            line(PlainJson.text(fields));
        } else {
            add(cells);
        }
    }

    void print() {
        if (format == AnswerPrinter.Format.TABLE) {
            table.headed().take().forEach(Listing::line);
        }
    }

    /** Prints one line, and throws when the disk is full or the reader has gone. */
    static void line(String text) {
        System.out.writeBytes((text + "\n").getBytes(UTF_8));
        if (System.out.checkError()) {
            throw new UncheckedIOException("cannot write to standard output", new IOException());
        }
    }
}
