package dev.shapeline.input.table;

import dev.shapeline.input.source.Lines;
import dev.shapeline.input.source.InputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/**
 * The cells of a CSV or text file, one row a line.
 *
 * @param delimiter the one under which most cells are numbers; a space stands for any run of white space
 */
record Cells(List<Row> rows, char delimiter) {
    /** In order of preference. A comma comes late, as it may be the decimal mark. */
    private static final List<Character> DELIMITERS = List.of(';', '\t', '|', ',', ' ');

    private static final int LINES_TRIED = 200;
    private static final int MOST_LINES = 2_000_000;

    /** Cells are stripped, and empty ones at the end are left off: a blank line has none. */
    record Row(long line, List<String> cells) {
        String cell(int column) {
            return column >= 0 && column < cells.size() ? cells.get(column) : "";
        }

        long numbers() {
            return cells.stream().filter(Decimals::isNumber).count();
        }
    }

    static Cells read(InputFile source, byte[] file) throws IOException {
        Lines reader = new Lines(source, new ByteArrayInputStream(file));
        List<String> lines = new ArrayList<>();
        for (String line = reader.next(); line != null; line = reader.next()) {
            if (reader.number() > MOST_LINES) {
                throw source.error("the table has more than " + MOST_LINES + " lines");
            }
            lines.add(line);
        }
        char best = ',';
        double most = 0;
        for (char delimiter : DELIMITERS) {
            double score = lines.stream()
                    .limit(LINES_TRIED)
                    .map(line -> new Row(0, split(line, delimiter)))
                    .filter(row -> row.numbers() >= 2)
                    .mapToDouble(row -> (double) row.numbers() / row.cells().size())
                    .sum();
            // A name with spaces and digits must not let white space win by a hair.
            if (score > most * 1.2) {
                best = delimiter;
                most = score;
            }
        }
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            // NumPy writes the header as a comment.
            String line = lines.get(i).stripLeading();
            boolean comment = line.startsWith("# ") || line.equals("#");
            Row row = new Row(i + 1, split(comment ? line.substring(1) : lines.get(i), best));
            if (!comment || Columns.isHeader(row)) {
                rows.add(row);
            }
        }
        return new Cells(rows, best);
    }

    private static List<String> split(String line, char delimiter) {
        String text = delimiter == ' ' ? line.strip().replaceAll("\\s+", " ") : line;
        List<String> cells = new ArrayList<>();
        for (String cell : text.contains("\"") ? unquoted(text, delimiter) : split(text, String.valueOf(delimiter))) {
            cells.add(cell.replace('\u00a0', ' ').strip());
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return cells;
    }

    private static List<String> split(String text, String delimiter) {
        return List.of(text.split(delimiter.replace("|", "\\|"), -1));
    }

    private static List<String> unquoted(String text, char delimiter) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(delimiter)
                .setIgnoreSurroundingSpaces(true)
                .setLenientEof(true)
                .setTrailingData(true)
                .get();
        try (CSVParser parser = CSVParser.parse(text, format)) {
            return parser.stream().flatMap(record -> record.stream()).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
