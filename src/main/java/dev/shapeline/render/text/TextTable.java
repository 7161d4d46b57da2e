package dev.shapeline.render.text;

import dev.shapeline.support.TerminalText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Lays out rows for a terminal. They may come as a stream: a column widens when it has to, and never narrows. */
public final class TextTable {
    /** A longer cell pushes the rest of its row along, and leaves the other rows alone. */
    private static final int WIDEST = 80;

    private final List<String> heading;
    private final int names;
    private final int[] widths;
    private final List<List<String>> rows = new ArrayList<>();
    private boolean started;

    /**
     * Begins a table, whose heading is shown with its first row.
     *
     * @param names how many columns, from the left, hold words; the others are numbers, and align right
     * @param leastWidths of the first columns, for a stream whose later rows should not have to widen them
     */
    public TextTable(List<String> heading, int names, int... leastWidths) {
        this.heading = heading;
        this.names = names;
        this.widths = Arrays.copyOf(leastWidths, heading.size());
    }

    /** Shows the heading even if no row comes. */
    public TextTable headed() {
        if (!started) {
            started = true;
            add(heading);
        }
        return this;
    }

    /** Takes users' text as it is. */
    public TextTable add(List<String> cells) {
        headed();
        List<String> row = cells.stream().map(TerminalText::line).toList();
        Arrays.setAll(
                widths, i -> Math.max(widths[i], Math.min(WIDEST, row.get(i).length())));
        rows.add(row);
        return this;
    }

    /** The lines of the rows added since the last call. */
    public List<String> take() {
        List<String> lines = new ArrayList<>();
        for (List<String> row : rows) {
            StringJoiner line = new StringJoiner("  ");
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(Math.max(0, widths[i] - row.get(i).length()));
                line.add(i < names ? row.get(i) + padding : padding + row.get(i));
            }
            lines.add(line.toString().stripTrailing());
        }
        rows.clear();
        return lines;
    }
}
