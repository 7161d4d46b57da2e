package dev.shapeline.study.evaluate;

import dev.shapeline.core.descriptor.Specimen;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Random divisions of a labelled set into a gallery and queries.
 *
 * @param perLabel how many shapes of each label are taught. A label with no more than that is taught whole
 * @param strangers how many labels are not taught at all, and drawn anew for each repeat
 */
public record Split(int perLabel, int repeats, int strangers, long seed) {
    record Draw(List<Specimen> taught, List<Specimen> asked) {}

    /** The same labels, in the same order, give the same draw for a seed and a repeat on any machine. */
    Draw draw(List<List<Specimen>> labels, int repeat) {
        if (strangers >= labels.size()) {
            throw new IllegalArgumentException(
                    "--strangers " + strangers + " leaves none of the " + labels.size() + " labels to teach");
        }
        Random random = new Random(
                new SplittableRandom(seed).longs().skip(repeat).findFirst().orElseThrow());
        Draw draw = new Draw(new ArrayList<>(), new ArrayList<>());
        List<List<Specimen>> order = shuffled(labels, random);
        for (int i = 0; i < order.size(); i++) {
            List<Specimen> shapes = shuffled(order.get(i), random);
            int taught = i < strangers ? 0 : Math.min(perLabel, shapes.size());
            draw.taught().addAll(shapes.subList(0, taught));
            draw.asked().addAll(shapes.subList(taught, shapes.size()));
        }
        if (draw.asked().isEmpty()) {
            throw new IllegalArgumentException(
                    "--per-label " + perLabel + " leaves nothing to ask: no label has more shapes than that");
        }
        return draw;
    }

    private static <T> List<T> shuffled(List<T> items, Random random) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }
}
