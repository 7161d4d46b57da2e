package dev.shapeline.core.gallery;

import dev.shapeline.core.shape.Shape;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Where the parts of one product go.
 *
 * @param bins by label, in the order of labels
 * @param number what a PLC calls it, or {@link #UNNUMBERED}
 */
public record Recipe(Map<String, Integer> bins, int number) {
    public static final int UNNUMBERED = 0;

    /** Bins and numbers have to fit in one Modbus register. */
    public static final int LARGEST_NUMBER = 65_535;

    /** Throws {@link IllegalArgumentException} when a number is out of range, or two spellings of a label disagree. */
    public Recipe {
        if (number < 0 || number > LARGEST_NUMBER) {
            throw new IllegalArgumentException("a recipe's number goes from 1 to " + LARGEST_NUMBER);
        }
        Map<String, Integer> checked = new TreeMap<>();
        bins.forEach((label, bin) -> put(checked, label, bin));
        bins = Collections.unmodifiableMap(checked);
    }

    /** Reads pairs of the form LABEL=BIN. A label may itself hold an equals sign. */
    public static Recipe parse(List<String> pairs, int number) {
        Map<String, Integer> bins = new TreeMap<>();
        for (String pair : pairs) {
            int sign = pair.lastIndexOf('=');
            String bin = pair.substring(sign + 1).strip();
            if (sign < 1 || !bin.matches("\\d{1,9}")) {
                throw new IllegalArgumentException("\"" + pair + "\" is not LABEL=BIN, with a whole number as the bin");
            }
            put(bins, pair.substring(0, sign), Integer.parseInt(bin));
        }
        return new Recipe(bins, number);
    }

    private static void put(Map<String, Integer> bins, String label, int bin) {
        if (bin < 0 || bin > LARGEST_NUMBER) {
            throw new IllegalArgumentException("the bin of " + label + " must be from 0 to " + LARGEST_NUMBER);
        }
        Integer other = bins.put(Shape.composed(label), bin);
        if (other != null && other != bin) {
            throw new IllegalArgumentException(label + " cannot go to both bin " + other + " and bin " + bin);
        }
    }
}
