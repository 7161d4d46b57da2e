package dev.shapeline.render.svg;

import static java.util.Objects.requireNonNullElse;

import dev.shapeline.core.inspect.Fit;
import dev.shapeline.core.match.answer.Answer;
import dev.shapeline.core.match.answer.Cause;
import dev.shapeline.core.shape.Measurement;
import dev.shapeline.core.shape.Shape;
import dev.shapeline.support.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The words under the picture of an answer: its colours, verdict, id, deviation, reason and measurements. */
public final class OverlayCaption {
    private static final int LEFT = 14;
    private static final int ROW = 17;

    /** The characters that fit in a row, in the widest of the usual fonts. */
    private static final int LINE = 60;

    private static final int LONGEST_LABEL = 24;
    private static final int REASON_ROWS = 4;

    /** A row's worth of words, or of one word that is longer. */
    private static final Pattern WORDS =
            Pattern.compile("(?s)\\S.{0," + (LINE - 1) + "}(?= |$)|\\S.{" + (LINE - 1) + "}");

    private record Row(String text, String colour) {}

    private OverlayCaption() {}

    /** The deviation and its limit, in the units of the entry. */
    public static String deviation(Fit fit, @Nullable Shape entry) {
        String unit = Overlay.unit(entry);
        if (fit.tolerance() == null) {
            return "off by " + Numbers.brief(fit.deviation().max()) + unit;
        }
        Numbers.Pair gap = Numbers.against(fit.deviation().max(), fit.tolerance());
        return "off by " + gap.value() + unit + " (limit " + gap.limit() + unit + ")";
    }

    static Svg under(Svg picture, int side, Answer answer, @Nullable Shape entry, boolean banded) {
        List<Row> rows = rows(answer, entry);
        Svg svg = new Svg(side, side + ROW * (rows.size() + 2) + 12).paper().place(0, 0, picture);
        if (answer.fit() != null && answer.heap() == null && entry != null) {
            double x = svg.key(LEFT, side + 8, "this part", Palette.MUTED);
            x = svg.key(x, side + 8, "as taught", Palette.BLUE);
            if (banded) {
                svg.key(x, side + 8, "allowed", Palette.GREEN);
            }
        }
        String title =
                answer.verdict() + (answer.label() == null ? "" : " " + Markup.name(answer.label(), LONGEST_LABEL));
        svg.text(
                LEFT,
                side + ROW + 13,
                title,
                "font-size",
                14,
                "font-weight",
                600,
                "fill",
                Palette.of(answer.verdict()));
        for (int i = 0; i < rows.size(); i++) {
            svg.text(LEFT, side + ROW * (i + 2) + 15, rows.get(i).text, "font-size", 11, "fill", rows.get(i).colour);
        }
        return svg;
    }

    private static List<Row> rows(Answer answer, @Nullable Shape entry) {
        List<Row> rows = new ArrayList<>(List.of(new Row(Markup.name(answer.id(), LINE), Palette.INK)));
        Fit fit = answer.fit();
        if (fit != null && answer.heap() == null && Cause.leavesADeviation(answer.cause())) {
            rows.add(new Row(deviation(fit, entry) + (fit.pose().mirrored() ? " · flipped" : ""), Palette.INK));
        }
        WORDS.matcher(Markup.shorten(requireNonNullElse(answer.reason(), ""), REASON_ROWS * LINE))
                .results()
                .forEach(words -> rows.add(new Row(words.group(), Palette.INK)));
        if (fit != null) {
            fit.measurements().forEach(one -> rows.add(row(one)));
        }
        return rows;
    }

    private static Row row(Measurement one) {
        String name = Markup.name(one.name(), LINE / 2) + ": ";
        if (one.value() == null) {
            return new Row(name + "missing", Palette.RED);
        }
        return new Row(
                name + Numbers.measured(one.value(), one.ok()) + (one.ok() ? "" : " (fails)"),
                one.ok() ? Palette.INK : Palette.RED);
    }
}
