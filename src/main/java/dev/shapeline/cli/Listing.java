package dev.shapeline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.shapeline.render.answer.AnswerPrinter;
import dev.shapeline.support.TerminalText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints rows on standard output in UTF-8: as a table, which it holds until {@link #print}, or as JSON lines. */
final class Listing {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int WIDEST_COLUMN = 40;

    private final AnswerPrinter.Format format;
    private final List<String> columns;
    private final List<List<String>> rows = new ArrayList<>();

    /** The columns are named as the JSON fields are. */
    Listing(AnswerPrinter.Format format, String... columns) {
        this.format = format;
        this.columns = List.of(columns);
        rows.add(this.columns.stream()
                .map(name -> name.replaceAll("(\\p{Upper})", " $1").toUpperCase(Locale.ROOT))
                .toList());
    }

    void add(@Nullable Object... cells) {
        if (format == AnswerPrinter.Format.JSONL) {
            ObjectNode row = JSON.createObjectNode();
            for (int i = 0; i < cells.length; i++) {
                row.set(columns.get(i), JSON.valueToTree(cells[i]));
            }
            line(row.toString());
        } else {
            rows.add(Stream.of(cells)
                    .map(cell -> TerminalText.line(Objects.toString(cell, "-")))
                    .toList());
        }
    }

    void print() {
        if (format == AnswerPrinter.Format.TABLE) {
            String layout = IntStream.range(0, columns.size())
                    .map(column -> rows.stream()
                            .mapToInt(row -> row.get(column).length())
                            .max()
                            .orElse(1))
                    .mapToObj(width -> "%-" + Math.min(width, WIDEST_COLUMN) + "s")
                    .collect(Collectors.joining("  "));
            rows.forEach(row -> line(String.format(layout, row.toArray()).stripTrailing()));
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
