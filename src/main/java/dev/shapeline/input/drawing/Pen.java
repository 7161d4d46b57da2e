package dev.shapeline.input.drawing;

import java.util.regex.Pattern;

/**
 * How a line is drawn. Shops tell a cut from a mark by its layer or its colour.
 *
 * @param layer empty when there is none
 * @param colour in the file's own notation, and only ever compared
 * @param fill the colour within the line; empty when there is none, or it is that of the page
 */
public record Pen(String layer, String colour, Kind kind, String fill) {
    /** What shows where the line is. */
    public enum Kind {
        /** A stroke. */
        LINE,
        /** The edge of a filled area. */
        SOLID,
        /** The edge of an area in the colour of the page. */
        PAPER,
        /** The edge of a filled area that lies wholly on another, or under it. */
        COVERED
    }

    private static final Pattern ANNOTATION =
            words("defpoints|dims?|dimensions?|texts?|notes?|annotations?|leaders?|title|titleblock"
                    + "|border|cent(er|re)(line|mark)?s?|hatch|bend(line)?s?|tangent|construction");
    private static final Pattern MARKING =
            words("etch(ed|ing|es)?|engrav[a-z]*|gravur[a-z]*|scrib(e|ed|ing)|scor(e|ed|ing)"
                    + "|mark(s|ing|ings)?|raster|pockets?");
    private static final Pattern STOCK = words("sheets?|stock|material|bed|work.?area|background|backdrop");
    private static final Pattern CUT =
            words("cut(s|ting|outs?)?|holes?|drill(s|ed|ing)?|inner|inside|interior|slots?|thr(u|ough)");

    /** Whether a layer of this name holds dimensions, notes and the like. */
    public static boolean namesAnnotation(String layer) {
        return ANNOTATION.matcher(layer).matches();
    }

    /** Whether a layer of this name holds work that does not go through the part. "Through pockets" do. */
    public static boolean namesMarking(String layer) {
        return MARKING.matcher(layer).matches() && !CUT.matcher(layer).matches();
    }

    /** Without its fill, which a cutter does not see. */
    Pen line() {
        return new Pen(layer, colour, kind, "");
    }

    boolean namesStock() {
        return STOCK.matcher(layer).matches() && !namesCut();
    }

    boolean namesCut() {
        return CUT.matcher(layer).matches();
    }

    private static Pattern words(String choices) {
        return Pattern.compile("(?i)(.*[^a-z])?(" + choices + ")([^a-z].*)?");
    }
}
