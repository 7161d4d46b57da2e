package dev.shapeline.line.event;

import java.util.Map;
import java.util.TreeMap;

/** Parts by what they were given. The watch stores its fields by name. Use it from one thread. */
public final class GivenCounts {
    private final Map<String, Long> bins = new TreeMap<>();
    private final Map<String, Long> reasons = new TreeMap<>();
    private long withheld;

    public void add(Given part) {
        bins.merge(String.valueOf(part.bin()), 1L, Long::sum);
        if (part.bin() == 0) {
            reasons.merge(part.reason().name(), 1L, Long::sum);
        }
        withheld += part.isWithheld() ? 1 : 0;
    }

    /** A copy. */
    public Totals.Gate totals() {
        return new Totals.Gate(new TreeMap<>(bins), new TreeMap<>(reasons), withheld);
    }
}
