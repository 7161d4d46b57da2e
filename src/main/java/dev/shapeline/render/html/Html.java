package dev.shapeline.render.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.shapeline.render.svg.Markup;
import dev.shapeline.render.svg.Plot;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * Builds a report: one HTML file, which has no script and loads nothing. A tag is given with its attributes, as in
 * {@code div class="x"}, and is never a user's text.
 */
public final class Html {
    private static final String HEAD = """
            <!doctype html>
            <html lang="en">
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
            """;

    /** A plot's size, and its width on a phone, where it would otherwise shrink until its words cannot be read. */
    private static final int PLOT_WIDTH = 560;

    private static final int PLOT_HEIGHT = 250;
    private static final int PHONE_WIDTH = 340;
    /** On a phone, each row of a table with more columns than this becomes a block of its own. */
    private static final int PHONE_COLUMNS = 5;

    private final StringBuilder out = new StringBuilder(HEAD);

    /** Begins the page, with its title as the first heading. */
    public Html(String title) {
        try (InputStream in = requireNonNull(Html.class.getResourceAsStream("report.css"))) {
            String style = new String(in.readAllBytes(), UTF_8);
            text("title", title).around("style", () -> markup(style)).text("h1", title);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An element that holds text, which is escaped. */
    public Html text(String tag, String text) {
        return around(tag, () -> markup(Markup.escape(text)));
    }

    public Html around(String tag, Runnable content) {
        out.append('<').append(tag).append('>');
        content.run();
        return markup("</" + tag.split(" ", 2)[0] + ">");
    }

    /** Adds markup that this program made. */
    public Html markup(String trusted) {
        out.append(trusted);
        return this;
    }

    public Html section(String title, Runnable content) {
        return around("section", () -> text("h2", title).around("div", content));
    }

    /** Drawn twice, and the style sheet shows the one that fits. */
    public Html plot(Plot plot) {
        return around(
                        "div class=\"roomy\"",
                        () -> markup(plot.draw(PLOT_WIDTH, PLOT_HEIGHT).toString()))
                .around(
                        "div class=\"phone\"",
                        () -> markup(plot.draw(PHONE_WIDTH, PLOT_HEIGHT).toString()));
    }

    /** One large figure. A row of them goes in {@code div class="figures"}. */
    public Html card(String title, String figure, List<String> details) {
        return around("div", () -> {
            text("h2", title).text("b", figure);
            details.forEach(detail -> text("small", detail));
        });
    }

    /**
     * Adds a table.
     *
     * @param names how many columns, from the left, hold words and not numbers
     * @param rows the heading first
     */
    public Html table(int names, List<List<String>> rows) {
        boolean wide = !rows.isEmpty() && rows.get(0).size() > PHONE_COLUMNS;
        return around(wide ? "table class=\"wide\"" : "table", () -> {
            for (int r = 0; r < rows.size(); r++) {
                List<String> row = rows.get(r);
                boolean heading = r == 0;
                around("tr", () -> {
                    for (int i = 0; i < row.size(); i++) {
                        String cell = heading
                                ? "th"
                                : wide
                                        ? "td title=\""
                                                + Markup.escape(rows.get(0).get(i)) + "\""
                                        : "td";
                        text(i < names ? cell + " class=\"name\"" : cell, row.get(i));
                    }
                });
            }
        });
    }

    @Override
    public String toString() {
        return out + "</html>\n";
    }
}
