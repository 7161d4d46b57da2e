package dev.shapeline.study.evaluate;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts the three ways of sending a part to the wrong place. */
final class Faults {
    private long taught;
    private long strangers;
    private long wrongBins;
    private long falseRejects;
    private long strangersAccepted;

    /** Counts a part that went to a bin, or with null was turned away. */
    void add(Observation seen, @Nullable String bin) {
        wrongBins += bin != null && !bin.equals(seen.truth()) ? 1 : 0;
        if (seen.taught()) {
            taught++;
            falseRejects += bin == null ? 1 : 0;
        } else {
            strangers++;
            strangersAccepted += bin == null ? 0 : 1;
        }
    }

    Map<Figure, Rate> rates(int repeats) {
        return new EnumMap<>(Map.of(
                Figure.WRONG_BIN, new Rate(wrongBins, taught + strangers, repeats),
                Figure.FALSE_REJECT, new Rate(falseRejects, taught, repeats),
                Figure.STRANGERS_ACCEPTED, new Rate(strangersAccepted, strangers, repeats)));
    }
}
