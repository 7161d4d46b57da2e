package dev.shapeline.core.control;

/**
 * The spread within subgroups of consecutive values, pooled. It is what a process would have if its mean did not wander.
 *
 * @param open the subgroup that is being filled
 * @param squares of the full ones, each about its own mean
 */
public record Subgroups(Summary open, double squares, long full) {
    public static final Subgroups EMPTY = new Subgroups(Summary.EMPTY, 0, 0);

    /** The usual size on a chart of means and ranges. */
    public static final int SIZE = 5;

    public Subgroups plus(double value) {
        Summary longer = open.plus(value);
        return longer.count() < SIZE
                ? new Subgroups(longer, squares, full)
                : new Subgroups(Summary.EMPTY, squares + longer.squares(), full + 1);
    }

    /** 0 for fewer than two values. */
    public double spread() {
        long freedom = full * (SIZE - 1) + Math.max(0, open.count() - 1);
        return freedom == 0 ? 0 : Math.sqrt((squares + open.squares()) / (double) freedom);
    }
}
