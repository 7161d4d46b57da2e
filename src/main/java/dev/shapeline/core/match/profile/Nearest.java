package dev.shapeline.core.match.profile;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** Picks the few smallest of many distances. */
public final class Nearest {
    private Nearest() {}

    /** Up to {@code count} positions among the eligible, nearest first. Of equals, the earlier comes first. */
    public static int[] of(double[] distances, int count, IntPredicate eligible) {
        int[] kept = new int[Math.min(count, distances.length) + 1];
        int size = 0;
        for (int i = 0; i < distances.length; i++) {
            int slot = size;
            boolean full = size == kept.length - 1;
            if ((full && (size == 0 || distances[i] >= distances[kept[size - 1]])) || !eligible.test(i)) {
                continue;
            }
            for (; slot > 0 && distances[i] < distances[kept[slot - 1]]; slot--) {
                kept[slot] = kept[slot - 1];
            }
            kept[slot] = i;
            size += full ? 0 : 1;
        }
        return Arrays.copyOf(kept, size);
    }
}
