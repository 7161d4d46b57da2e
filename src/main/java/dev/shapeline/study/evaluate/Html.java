package dev.shapeline.study.evaluate;

import dev.shapeline.render.svg.Markup;
import java.util.List;

/** Builds HTML. A tag is given with its attributes, as in {@code div class="x"}, and is never a user's text. */
final class Html {
    private final StringBuilder out = new StringBuilder();

    /** An element that holds text, which is escaped. */
    Html text(String tag, String text) {
        return around(tag, () -> markup(Markup.escape(text)));
    }

    Html around(String tag, Runnable content) {
        out.append('<').append(tag).append('>');
        content.run();
        return markup("</" + tag.split(" ", 2)[0] + ">");
    }

    /** Adds markup that this program made. */
    Html markup(String trusted) {
        out.append(trusted);
        return this;
    }

    Html table(FigureTable table) {
        return around("table", () -> {
            for (int r = 0; r < table.rows().size(); r++) {
                List<String> row = table.rows().get(r);
                String cell = r == 0 ? "th" : "td";
                around("tr", () -> {
                    for (int i = 0; i < row.size(); i++) {
                        text(i < table.names() ? cell + " class=\"name\"" : cell, row.get(i));
                    }
                });
            }
        });
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
