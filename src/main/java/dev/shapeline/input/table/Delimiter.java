package dev.shapeline.input.table;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;

/** What parts the cells of a text file. A space stands for any run of white space. */
public record Delimiter(char mark) {
    /** In order of preference. A comma comes late, as it may be the decimal mark. */
    private static final List<Character> MARKS = List.of(';', '\t', '|', ',', ' ');

    /** A later mark must score this much better: a name with spaces and digits must not let white space win by a hair. */
    private static final double CLEARLY = 1.2;

    /** The delimiter under which the rows score highest in sum, unless none scores at all. */
    public static Optional<Delimiter> of(List<String> lines, ToDoubleFunction<List<String>> score) {
        Delimiter best = null;
        double most = 0;
        for (char mark : MARKS) {
            Delimiter delimiter = new Delimiter(mark);
            double sum = lines.stream().map(delimiter::split).mapToDouble(score).sum();
            if (sum > most * CLEARLY) {
                best = delimiter;
                most = sum;
            }
        }
        return Optional.ofNullable(best);
    }

    /** The cells of a line, stripped. Empty ones at the end are left off, so a blank line has none. */
    public List<String> split(String line) {
        String text = mark == ' ' ? line.strip().replaceAll("\\s+", " ") : line;
        List<String> cells = new ArrayList<>();
        for (String cell :
                text.contains("\"") ? unquoted(text) : List.of(text.split(mark == '|' ? "\\|" : "" + mark, -1))) {
            cells.add(cell.replace('\u00a0', ' ').strip());
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return cells;
    }

    private List<String> unquoted(String text) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(mark)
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
