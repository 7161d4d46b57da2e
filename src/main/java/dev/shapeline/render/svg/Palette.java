package dev.shapeline.render.svg;

import dev.shapeline.core.match.answer.Verdict;
import java.util.List;

/** The colours of every picture. All but {@link #INK} and {@link #GRID} show on a dark ground as well as on white. */
public final class Palette {
    public static final String INK = "#1f2733";
    public static final String MUTED = "#74808f";
    public static final String GRID = "#e3e7ec";
    public static final String FAINT = "#c3ccd6";
    public static final String BLUE = "#2f8fe8";
    public static final String ORANGE = "#e8930c";
    public static final String GREEN = "#1fa971";
    public static final String RED = "#ee4b5a";
    public static final String VIOLET = "#9b72e8";

    private static final List<String> SERIES = List.of(BLUE, ORANGE, GREEN, RED, VIOLET, MUTED);

    private Palette() {}

    /** The colour of a series or a group, by its number from 0. Colours repeat after six. */
    public static String series(int number) {
        return SERIES.get(number % SERIES.size());
    }

    public static String of(Verdict verdict) {
        return switch (verdict) {
            case MATCHED -> GREEN;
            case AMBIGUOUS -> ORANGE;
            case OUT_OF_TOLERANCE -> RED;
            case UNKNOWN -> VIOLET;
            case INVALID -> MUTED;
        };
    }
}
