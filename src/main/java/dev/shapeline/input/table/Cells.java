package dev.shapeline.input.table;

import dev.shapeline.input.source.InputFile;
import dev.shapeline.input.source.Lines;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The cells of a CSV or text file, one row a line.
 *
 * @param delimiter the one under which most cells are numbers; a space stands for any run of white space
 */
record Cells(List<Row> rows, char delimiter) {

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
        Delimiter best = Delimiter.of(lines.subList(0, Math.min(LINES_TRIED, lines.size())), cells -> {
                    long numbers = new Row(0, cells).numbers();
                    return numbers < 2 ? 0 : (double) numbers / cells.size();
                })
                .orElse(new Delimiter(','));
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            // NumPy writes the header as a comment.
            String line = lines.get(i).stripLeading();
            boolean comment = line.startsWith("# ") || line.equals("#");
            Row row = new Row(i + 1, best.split(comment ? line.substring(1) : lines.get(i)));
            if (!comment || Columns.isHeader(row)) {
                rows.add(row);
            }
        }
        return new Cells(rows, best.mark());
    }
}
